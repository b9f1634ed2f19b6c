//! The cache of built programs.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::support::*;

/// A toy compiler whose output differs each time it runs, so that a second build shows.
fn desk_with_toy_compiler() -> Desk {
    let desk = Desk::new()
        .with("BANRYE_CACHE", "cache")
        .with_tools_in("bin");
    desk.script(
        "bin/toy",
        "[ $1 = --version ] && exec cat \"${0%/*}/version\"\n{ echo $1 $$; cat *.h; } > built",
    )
    .write("bin/version", "1");
    desk.write("toy.toml", "[toy]\nextensions = ['toy']\nstyle = 'c'\nversion = 'toy --version'\ncompile = ['toy -O']\nrun = 'cat {dir}/built'");
    desk.write("src/a.toy", "#include \"near.h\"\n")
        .write("src/near.h", "#include \"../far.h\"\n")
        .write("far.h", "old\n");
    desk
}

fn built(desk: &Desk) -> String {
    desk.on_sample("src/a.toy --languages toy.toml")["failures"][0]["runs"][0]["output"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn a_build_is_reused_until_anything_in_it_changes() {
    let desk = desk_with_toy_compiler();
    let mut last = built(&desk);
    let flags = desk.read("toy.toml").replace("-O", "-g");
    for (file, text) in [
        ("far.h", "new\n"),
        ("bin/version", "2"),
        ("toy.toml", &flags),
        ("src/a.toy", "#include \"near.h\" \n"),
    ] {
        assert_eq!(built(&desk), last);
        let next = built(desk.write(file, text));
        assert!(next != last && next.contains("new"), "{file}: {next}");
        last = next;
    }
}

#[test]
fn a_damaged_entry_is_built_again() {
    let desk = desk_with_toy_compiler();
    built(&desk);
    for damage in [
        "echo junk > $entry/built",
        "rm $entry/built",
        "rm $entry/.banrye-seal",
        "rm -r $entry; echo > $entry",
    ] {
        desk.shell(&format!("entry=$(echo cache/builds/*); {damage}"))
            .exits(0);
        assert!(built(&desk).ends_with("old\n"), "{damage}");
    }
}

#[test]
fn judges_can_share_a_cache_or_do_without() {
    let desk = Desk::new().with("BANRYE_CACHE", "cache");
    let judges: Vec<_> = (0..3)
        .map(|_| desk.start(&format!("test {CORRECT} --cases sample")))
        .collect();
    judges
        .into_iter()
        .for_each(|judge| drop(judge.wait().exits(0)));

    let desk = desk.with("BANRYE_CACHE", "sample/1.in");
    assert_eq!(desk.on_sample(CORRECT)["verdict"], "AC");
    assert!(desk.is_tidy());
}

#[test]
fn what_has_gone_unused_for_two_weeks_is_removed_at_the_next_build() {
    let desk = desk_with_toy_compiler();
    let age = |file: &str, days: u64| {
        let time = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
        File::open(desk.path(&format!("cache/builds/{file}")))
            .unwrap()
            .set_modified(time)
            .unwrap();
    };
    let first = built(&desk);
    let seals = desk.files("cache/builds");
    let seal = seals.iter().find(|file| file.ends_with("seal")).unwrap();
    for (file, days) in [
        ("old/.banrye-seal", 15),
        ("recent/.banrye-seal", 13),
        ("old.uses", 15),
        ("notes.txt", 99),
    ] {
        desk.write(&format!("cache/builds/{file}"), "");
        age(file, days);
    }
    // Using an entry makes it recent again.
    age(seal, 15);
    built(&desk);
    built(desk.write("far.h", "new\n"));
    let exists = |name| desk.path(&format!("cache/builds/{name}")).exists();
    assert_eq!(
        ["old", "old.uses", "recent", "notes.txt"].map(exists),
        [false, false, true, true]
    );
    assert_eq!(built(desk.write("far.h", "old\n")), first);
}

/// Tests a new edit, and tells whether that built and whether it used a precompiled header.
fn edit(desk: &Desk, start: &str, body: &str, code: i32) -> (bool, bool) {
    desk.write(
        "a.cpp",
        format!("{start}#include \"testlib.h\"\nint main() {{ {body} }}"),
    );
    let log = desk
        .banrye("test a.cpp --cases sample --verbose")
        .exits(code);
    assert!(
        !log.stdout.contains("precompiled") && desk.is_tidy(),
        "{log:?}"
    );
    (
        log.stderr.contains("c++-header"),
        log.stderr.contains("-include /"),
    )
}

#[test]
fn a_header_is_precompiled_at_the_first_edit_and_decides_nothing() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new().with("BANRYE_CACHE", "cache");
    let header = "#ifndef T\n#define T\n#include <cstdio>\n#ifndef N\n#define N \"16\"\n#endif\ninline void show() { std::puts(N); }\n#endif\n";
    desk.write("testlib.h", header);
    // Sparse files stand for other headers, which together fill the room.
    for name in ["older", "newer"] {
        desk.write(&format!("cache/builds/{name}/.banrye-seal"), "");
        let seal = File::open(desk.path(&format!("cache/builds/{name}/.banrye-seal"))).unwrap();
        let age = Duration::from_secs(if name == "older" { 200 } else { 100 });
        seal.set_modified(SystemTime::now() - age).unwrap();
        let file =
            File::create(desk.path(&format!("cache/builds/{name}/precompiled.h.gch"))).unwrap();
        file.set_len(320 << 20).unwrap();
    }
    assert_eq!(edit(&desk, "", "show();", 0), (false, false));
    assert_eq!(edit(&desk, "", "show();;", 0), (true, true));
    assert!(!desk.path("cache/builds/older").exists());
    std::fs::remove_dir_all(desk.path("cache/builds/newer")).unwrap();
    assert_eq!(edit(&desk, "// A comment\n", "show();", 0), (false, true));
    assert_eq!(
        edit(&desk, "#define N \"17\"\n", "show();", 1),
        (false, false)
    );
    assert_eq!(edit(&desk, "", "show(1);", 1), (false, true));
    let damage =
        "dd if=/dev/zero of=$(echo cache/builds/*/*.gch) bs=1024 seek=1 count=300 conv=notrunc";
    desk.shell(damage).exits(0);
    assert_eq!(edit(&desk, "", "show();;;", 0), (false, true));
}
