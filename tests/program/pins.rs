//! An install without the lock file plays the same bits.

#[test]
fn the_crates_that_do_a_turns_arithmetic_are_pinned_exactly() {
    let manifest = include_str!("../../Cargo.toml");
    for name in ["rapier2d", "parry2d", "libm", "glam", "glamx"] {
        let line = manifest.lines().find(|line| line.starts_with(&format!("{name} = ")));
        assert!(line.is_some_and(|line| line.contains("\"=")), "{name}: {line:?}");
    }
}
