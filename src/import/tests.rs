use std::path::Path;

/// The lines under a folder in which two hyphens come before a letter.
fn lines_with_flags(folder: &Path) -> Vec<String> {
    let has_flag = |line: &&str| {
        let mut triples = line.as_bytes().windows(3);
        triples.any(|triple| matches!(triple, [b'-', b'-', b'a'..=b'z']))
    };
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(lines_with_flags(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().filter(has_flag);
            found.extend(lines.map(|line| format!("{}: {line}", path.display())));
        }
    }
    found
}

/// The window shows what importers say, and has no command line.
#[test]
fn no_importer_names_a_flag() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(lines_with_flags(&source.join("import")), [""; 0]);
    assert!(!lines_with_flags(&source.join("cli")).is_empty(), "the search finds no flag anywhere");
}
