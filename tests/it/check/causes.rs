//! Findings grouped by their cause, and the advice to move the cut.

use serde_json::json;

use super::*;

/// Sand whose north border reaches down to row 13 and, if `is_wide`, whose east border reaches in to column 5.
fn deep_borders(is_wide: bool) -> RgbaImage {
    let depths = [13, if is_wide { 11 } else { 2 }, 2, 2];
    tiles_drawn("minitiles", 16, |mask, x, y| if is_in_border(mask, (x, y), depths) { GRASS } else { SAND })
}

#[test]
fn a_cut_that_clears_the_findings_is_their_one_cause() {
    for (is_wide, cut) in [(false, "8,13"), (true, "5,13")] {
        let sandbox = Sandbox::new();
        sandbox.save("a.minitiles.png", &join(&vec![vec![deep_borders(is_wide); 3]; 2]));
        let arguments = "a.minitiles.png --frames 3 --variants 2";
        let findings = findings_in(&sandbox, arguments);
        assert!(findings.len() >= 12, "{findings:#?}");
        assert!(
            findings.iter().all(|found| found.cause == 1 && found.r#try == Some(json!({ "cut": cut }))),
            "{findings:#?}"
        );
        let said = sandbox.run(&format!("check {arguments}")).stderr;
        assert!(said.lines().count() == 3 && said.contains(&format!("try --cut {cut}")), "{said}");
        sandbox.succeeds(&format!("check {arguments} --cut {cut}"));
    }
}

#[test]
fn the_cut_is_worded_as_a_key_for_a_manifest() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &deep_borders(false));
    sandbox.write("m.toml", "[[pack]]\n[[pack.terrain]]\nart = \"a.minitiles.png\"\n");
    assert!(sandbox.run("check m.toml").stderr.contains("try cut = \"8,13\""));
    sandbox.write("m.toml", "[[pack]]\n[[pack.terrain]]\nart = \"a.minitiles.png\"\ncut = \"8,13\"\n");
    sandbox.succeeds("check m.toml");
}

#[test]
fn each_moved_or_erased_tile_is_a_cause_and_no_cut_is_offered_for_it() {
    let art = with_fault(&sand("minitiles", 16, CLEAR), ROW, Fault::ShiftedLeavingClear, (0, 4));
    let art = painted(&art, 66, 2, 3, 3, CLEAR);
    let findings = findings_of(&join(&[vec![art; 4]]), "--from minitiles --frames 4");
    assert!(findings.len() >= 12);
    for found in &findings {
        let cause = if found.x / 16 % 5 == ROW { 1 } else { 2 };
        assert!(found.cause == cause && found.r#try.is_none(), "{findings:#?}");
    }
}
