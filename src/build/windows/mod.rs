//! What makes a program behave on Windows as it does on a judge, which runs Linux.

use std::fs;
use std::path::{Path, PathBuf};

use super::language::{Language, Style};
use super::template::Template;
use crate::disk::{cache_folder, replace_file};

/// A stack's size is fixed when its executable is linked, and is usually 1 or 2 MB.
const STACK_BYTES: u64 = 512 << 20;

/// The DLLs of another MinGW may come first on `PATH`. Microsoft's old `printf` lacks `%zu` and `%Lf`.
/// Without `FOR_LINUX`, testlib's validators demand CRLF.
const MINGW_FLAGS: [&str; 3] = ["-static", "-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"];

/// The interpreter's own words, and then a file that it runs before the program.
const PRELUDES: [(Style, &[&str], &str, &str); 2] = [
    (Style::Python, &[], "prelude.py", include_str!("prelude.py")),
    (
        Style::Javascript,
        &["--require"],
        "prelude.js",
        include_str!("prelude.js"),
    ),
];

/// The names that a tool may have, the likeliest first. `py` is Python's launcher.
pub fn names_of(tool: &str) -> Vec<&str> {
    match tool {
        "python3" => vec!["python", "py", "python3"],
        "pypy3" => vec!["pypy3", "pypy"],
        _ => vec![tool],
    }
}

pub fn adapt(language: &mut Language) {
    let stack = format!("-Wl,--stack,{STACK_BYTES}");
    for command in &mut language.compile {
        if matches!(command.tool(), Some("gcc" | "g++")) {
            let flags = MINGW_FLAGS.map(str::to_owned).into_iter();
            command.0.splice(1..1, flags.chain([stack.clone()]));
            language.optional.clear();
        } else if command.tool() == Some("rustc") {
            let flags = [format!("/STACK:{STACK_BYTES}"), stack.clone()];
            language.optional = flags.map(|flag| format!("-Clink-arg={flag}")).into();
        }
    }
}

/// The command that runs a program, with its language's prelude before the script.
pub fn with_prelude(language: &Language) -> Option<Template> {
    let (_, words, name, text) = PRELUDES
        .iter()
        .find(|(style, ..)| *style == language.style)?;
    let file = kept(name, blake3::hash(text.as_bytes()), || {
        Some(text.as_bytes().to_vec())
    })?;
    let words = words.iter().map(|&word| word.to_owned());
    Some(
        language
            .run
            .wrapped(&Vec::from_iter(words.chain([file.to_str()?.to_owned()]))),
    )
}

/// A copy of an executable, with a stack as large as a judge's.
pub fn with_large_stack(tool: &Path) -> Option<PathBuf> {
    let file = tool.metadata().ok()?;
    let key = blake3::hash(format!("{tool:?} {} {:?}", file.len(), file.modified()).as_bytes());
    kept(tool.file_name()?.to_str()?, key, || {
        let mut image = fs::read(tool).ok()?;
        set_stack_size(&mut image).map(|()| image)
    })
}

/// Sets `SizeOfStackReserve` in the optional header of a 64-bit executable.
fn set_stack_size(image: &mut [u8]) -> Option<()> {
    const HEADER_POINTER: usize = 0x3c;
    const OPTIONAL_HEADER: usize = 24;
    const MAGIC_64_BIT: [u8; 2] = [0x0b, 0x02];
    const STACK_RESERVE: usize = 72;
    let header = u32::from_le_bytes(*image.get(HEADER_POINTER..)?.first_chunk()?) as usize;
    let optional = image.get_mut(header + OPTIONAL_HEADER..)?;
    optional.starts_with(&MAGIC_64_BIT).then_some(())?;
    *optional.get_mut(STACK_RESERVE..)?.first_chunk_mut()? = STACK_BYTES.to_le_bytes();
    Some(())
}

/// A file in the cache, which is written the first time.
fn kept(
    name: &str,
    key: blake3::Hash,
    contents: impl FnOnce() -> Option<Vec<u8>>,
) -> Option<PathBuf> {
    let folder = std::path::absolute(cache_folder()?).ok()?;
    let file = folder.join("tools").join(&key.to_hex()[..16]).join(name);
    if !file.is_file() {
        let contents = contents()?;
        // If this fails because another thread was first, the file is there all the same.
        let _ = replace_file(&file, |out| out.write_all(&contents));
    }
    file.is_file().then_some(file)
}
