//! Waiting for a file that another program has open for a moment.

use std::time::Duration;

/// Tries again, for up to a second, while the error is a temporary one.
pub fn patiently<T, E>(
    mut attempt: impl FnMut() -> Result<T, E>,
    is_temporary: fn(&E) -> bool,
) -> Result<T, E> {
    for pause_ms in [10, 30, 60, 150, 250, 500] {
        match attempt() {
            Err(error) if is_temporary(&error) => {
                std::thread::sleep(Duration::from_millis(pause_ms));
            }
            ended => return ended,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_temporary_error_is_tried_again() {
        for (error, expected) in [("busy", Ok(3)), ("gone", Err("gone"))] {
            let mut outcomes = [Err(error), Err(error), Ok(3)].into_iter();
            assert_eq!(patiently(|| outcomes.next().unwrap(), |error| *error == "busy"), expected);
        }
    }
}
