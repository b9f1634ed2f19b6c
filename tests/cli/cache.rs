//! The cache of built programs.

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
