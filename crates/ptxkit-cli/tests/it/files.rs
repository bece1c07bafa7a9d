//! Folders, unreadable files, closed pipes and writing in place.

use std::fs;

use crate::{MISSING_SEMICOLON, SAXPY, command, folder, ptxkit, ptxkit_in};

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let folder =
        folder(&[("in/b/é.ptx", MISSING_SEMICOLON), ("in/a.ptx", SAXPY), ("in/notes.txt", "?")]);
    let outcome = ptxkit_in(&folder, &["check", "--format", "json", "absent.ptx", "in"]);
    let reports =
        outcome.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    assert_eq!(
        reports.map(|report| report["valid"].as_bool().unwrap()).collect::<Vec<_>>(),
        [true, false]
    );
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.starts_with("error: cannot read absent.ptx"));
}

#[test]
fn a_wrong_call_is_status_2() {
    let folder = folder(&[("a.ptx", SAXPY), ("empty/notes.txt", "")]);
    for arguments in [
        &["check"][..],
        &["check", "empty"],
        &["fmt", "a.ptx", "a.ptx"],
        &["fmt", "--write", "-"],
        &["tree", "empty"],
    ] {
        assert_eq!(ptxkit_in(&folder, arguments).status, 2, "{arguments:?}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = folder(&[]);
    fs::File::create(folder.path().join("huge.ptx"))
        .unwrap()
        .set_len(ptxkit::limits::MAX_SOURCE_BYTES as u64 + 1)
        .unwrap();
    assert!(ptxkit_in(&folder, &["fmt", "huge.ptx"]).stderr.contains("larger than"));
}

#[test]
fn fmt_writes_only_what_parses() {
    let folder =
        folder(&[("bad.ptx", MISSING_SEMICOLON), ("untidy.ptx", &SAXPY.replace("    ", " "))]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let check = ptxkit_in(&folder, &["fmt", "--check", "untidy.ptx"]);
    assert_eq!((check.status, check.stdout.as_str()), (1, "untidy.ptx is not formatted\n"));
    assert_eq!(ptxkit_in(&folder, &["fmt", "--write", "."]).status, 1);
    assert_eq!([read("bad.ptx"), read("untidy.ptx")], [MISSING_SEMICOLON, SAXPY]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(ptxkit(&["fmt", "--check", "-"], SAXPY).status, 0);
}

#[cfg(unix)]
#[test]
fn fmt_keeps_links_and_permissions_and_survives_a_loop() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder(&[("real.txt", &SAXPY.replace("    ", " "))]);
    let path = |name| folder.path().join(name);
    fs::set_permissions(path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", path("link.ptx")).unwrap();
    symlink(".", path("loop")).unwrap();
    assert_eq!(ptxkit_in(&folder, &["fmt", "--write", "."]).status, 0);
    assert!(path("link.ptx").is_symlink());
    assert_eq!(fs::read_to_string(path("real.txt")).unwrap(), SAXPY);
    assert_eq!(fs::metadata(path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = folder(&[("long.ptx", &format!(".entry k {{ {} }}", "ret;".repeat(20_000)))]);
    for name in ["fmt", "tree"] {
        let mut child = command(folder.path(), &[name, "long.ptx"]).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

#[cfg(unix)]
#[test]
fn output_never_replaces_a_link() {
    let folder = crate::folder(&[("k.ptx", SAXPY)]);
    let path = |name| folder.path().join(name);
    std::os::unix::fs::symlink("new.ptx", path("dangling.ptx")).unwrap();
    std::os::unix::fs::symlink("loop.ptx", path("loop.ptx")).unwrap();
    assert_eq!(ptxkit_in(&folder, &["strip", "k.ptx", "-o", "dangling.ptx"]).status, 0);
    assert_eq!(std::fs::read_to_string(path("new.ptx")).unwrap(), SAXPY);
    assert_eq!(ptxkit_in(&folder, &["strip", "k.ptx", "-o", "loop.ptx"]).status, 2);
    assert!(path("dangling.ptx").is_symlink() && path("loop.ptx").is_symlink());
}

#[test]
fn a_wrong_call_does_not_echo_control_characters() {
    let mut command = crate::command(".".as_ref(), &["tree", "a.ptx", "b\x1B]0;title\x07.ptx"]);
    let outcome = crate::finish(command.env("CLICOLOR_FORCE", "1"), "");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("b\u{FFFD}]0;title\u{FFFD}.ptx"), "{:?}", outcome.stderr);
}
