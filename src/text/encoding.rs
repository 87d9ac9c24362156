//! Which encoding some bytes are in, and text in that encoding again.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257};

/// UTF-16, by its mark or by the zero byte that goes with each ASCII character.
pub(crate) fn utf16_of(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return Some(marked).filter(|&marked| marked == UTF_16LE || marked == UTF_16BE);
    }
    let units = || bytes.chunks_exact(2).take(512);
    let is_mostly_ascii = |low: usize| {
        let ascii = units().filter(|unit| unit[1 - low] == 0 && (9..127).contains(&unit[low]));
        ascii.count() * 3 > units().count()
    };
    [UTF_16LE, UTF_16BE]
        .into_iter()
        .enumerate()
        .find(|&(low, _)| is_mostly_ascii(low))
        .map(|(_, encoding)| encoding)
}

/// The likeliest encoding of bytes that are neither UTF-8 nor UTF-16.
///
/// The detector is made for whole pages. A few names are too little for it to tell Latin code pages
/// apart, so two of its usual mistakes on them are put right.
pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let read_as = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes).0;
    let western = read_as(WINDOWS_1252);
    if guess == WINDOWS_1252 && western.contains(['þ', 'Þ', 'ð', 'Ð']) {
        // These are Icelandic, and stand where Turkish and the Baltic languages have their
        // commonest letters.
        let alphabets = [
            (WINDOWS_1254, "âçğıîöşûüÂÇĞİÎÖŞÛÜ"),
            (WINDOWS_1257, "āąäčēėęģīįķļņõöšūųüžĀĄÄČĒĖĘĢĪĮĶĻŅÕÖŠŪŲÜŽ"),
        ];
        let spells = |&(encoding, alphabet): &(&'static Encoding, &str)| {
            read_as(encoding).chars().all(|letter| {
                letter.is_ascii() || !letter.is_alphabetic() || alphabet.contains(letter)
            })
        };
        return alphabets
            .into_iter()
            .find(spells)
            .map_or(guess, |(encoding, _)| encoding);
    }
    if guess.is_single_byte() && differs_by_one_western_vowel(&western, &read_as(guess)) {
        WINDOWS_1252
    } else {
        guess
    }
}

/// As `Liège` does from `Ličge`. In `Dvořák` the same byte would be a vowel before a vowel, so that
/// does not.
fn differs_by_one_western_vowel(western: &str, other: &str) -> bool {
    let next_letters = western.chars().skip(1).chain([' ']);
    let pairs = western.chars().zip(next_letters).zip(other.chars());
    let differences: Vec<(char, char)> = pairs
        .filter(|&((own, _), other)| own != other)
        .map(|(pair, _)| pair)
        .collect();
    differences.iter().all(|&(letter, next)| {
        letter == differences[0].0 && "àèìòùåæø".contains(letter) && !"aeiouyáéíóúý".contains(next)
    })
}

/// `None` if `encoding` cannot hold `text`.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_losses) = encoding.encode(text);
    (!has_losses).then(|| bytes.into_owned())
}

/// The first kind of line end in `text`.
#[cfg(feature = "cli")]
pub(crate) fn line_end_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|start| &text[start..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, IBM866, KOI8_U, WINDOWS_874, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253};

    use super::*;

    #[test]
    fn one_name_is_enough_for_most_code_pages() {
        let names: [(&Encoding, &[&str]); 10] = [
            (
                WINDOWS_1252,
                &[
                    "Liège",
                    "Tromsø",
                    "Damas españolas",
                    "Città di Forlì",
                    "Fryslân",
                    "São Paulo",
                    "Þór",
                ],
            ),
            (WINDOWS_1250, &["Dvořák", "Łódź", "Kučera", "Kovačević"]),
            (WINDOWS_1254, &["Şükrü Çağlar", "İstanbul", "Yılmaz"]),
            (
                WINDOWS_1257,
                &["Bērziņš", "Rīga", "Kęstutis Žukauskas", "Jānis Kalniņš"],
            ),
            (WINDOWS_1251, &["Русские шашки", "Иванов"]),
            (KOI8_U, &["Русские шашки"]),
            (IBM866, &["Русские шашки"]),
            (WINDOWS_1253, &["Αθήνα"]),
            (WINDOWS_874, &["หมากฮอส"]),
            (GBK, &["国际跳棋"]),
        ];
        for (encoding, names) in names {
            for tag in names.iter().map(|name| format!("[Site \"{name}\"]\n")) {
                let bytes = encode(&tag, encoding).unwrap();
                assert_eq!(guess_encoding(&bytes).decode(&bytes).0, tag);
            }
        }
    }
}
