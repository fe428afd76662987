//! The studio as WebAssembly. `templates/pages/studio/worker.js` writes a request into the room that it asks for, calls
//! `answer`, and reads the answer from the same buffer.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;

use blobtile::studio::Studio;

thread_local! {
    static STUDIO: RefCell<Studio> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Where to write a request of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn room_for_request(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    answer_start()
}

/// Answers the request, and returns the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let answer = STUDIO.with_borrow_mut(|studio| studio.answer(&BUFFER.take()));
    let length = answer.len();
    BUFFER.set(answer.into_bytes());
    length
}

/// Where the answer is.
#[unsafe(no_mangle)]
pub extern "C" fn answer_start() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}
