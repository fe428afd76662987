//! One number that stands for many.

/// Zero if there is nothing.
pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// The value that this share of the values lies below; zero if there are none.
pub(crate) fn quantile<T: Copy + Default + PartialOrd>(mut values: Vec<T>, share: f32) -> T {
    let Some(last) = values.len().checked_sub(1) else { return T::default() };
    let order = |a: &T, b: &T| a.partial_cmp(b).expect("measures are numbers");
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, order).1
}
