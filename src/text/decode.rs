//! Files as editors save them: UTF-8, UTF-16, CP949 or CP1252, with any kind of line end.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text with `\n` line ends. Bytes that fit no encoding become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    let text = decode_unicode(bytes)
        .or_else(|| EUC_KR.decode_without_bom_handling_and_without_replacement(bytes))
        .unwrap_or_else(|| {
            let is_damaged_utf8 = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
            if is_damaged_utf8 { UTF_8 } else { WINDOWS_1252 }
                .decode_without_bom_handling(bytes)
                .0
        });
    unix_line_ends(&text)
}

/// Like [`decode`] for Unicode text, but other bytes may be a problem's data and stay as they are.
pub fn normalize(bytes: Vec<u8>) -> Vec<u8> {
    decode_unicode(&bytes)
        .map(|text| unix_line_ends(&text).into_bytes())
        .unwrap_or(bytes)
}

fn decode_unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return Some(encoding.decode_without_bom_handling(&bytes[mark..]).0);
    }
    // UTF-16 without a mark shows by the zero in each ASCII character.
    let zeros = |parity| {
        bytes
            .iter()
            .skip(parity)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let encoding = match (zeros(0), zeros(1)) {
        (even, odd) if odd > even + bytes.len() / 8 => UTF_16LE,
        (even, odd) if even > odd + bytes.len() / 8 => UTF_16BE,
        _ => UTF_8,
    };
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

fn unix_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    // A lone CR ends a line only in a file that has no LF.
    if text.contains('\n') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    } else {
        text.replace('\r', "\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "반례\r\n2\r\n4 2\r\n";
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            text.replace('\n', "").into_bytes(),
            marked.clone().into_bytes(),
            EUC_KR.encode(text).0.into_owned(),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "반례\n2\n4 2\n", "{bytes:?}");
        }
    }

    #[test]
    fn normalizing_leaves_binary_data_alone() {
        assert_eq!(normalize(b"\xc3(\r\n".to_vec()), b"\xc3(\r\n");
    }
}
