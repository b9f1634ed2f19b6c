//! Files as editors save them: in any encoding, and with any kind of line end.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, GBK, UTF_8, WINDOWS_1252};

/// The encoding of a text that begins with these bytes. Its decoder lets a byte order mark override it.
pub fn encoding_of(start: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, is_whole);
    // One short word fits many encodings, and most users are Korean.
    let guess = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    // Digits with no-break spaces between them happen to be valid GBK.
    if guess == GBK { WINDOWS_1252 } else { guess }
}

/// The text of a user's file, with `\n` line ends.
pub fn decode(bytes: &[u8]) -> String {
    unix_line_ends(&encoding_of(bytes, true).decode(bytes).0)
}

/// Like [`decode`] for Unicode and CP949. Other bytes may be a problem's data, and stay as they are.
pub fn normalize(bytes: Vec<u8>) -> Vec<u8> {
    let (text, encoding, _) = encoding_of(&bytes, true).decode(&bytes);
    if encoding == EUC_KR || encoding.output_encoding() == UTF_8 {
        unix_line_ends(&text).into_bytes()
    } else {
        bytes
    }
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
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "반례\n2\n4 2\n", "{bytes:?}");
            assert_eq!(normalize(bytes), "반례\n2\n4 2\n".as_bytes());
        }
    }

    #[test]
    fn normalizing_leaves_binary_data_alone() {
        assert_eq!(normalize(b"\xc3(\r\n".to_vec()), b"\xc3(\r\n");
    }
}
