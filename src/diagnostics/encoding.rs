//! Decodes bytes as text, and encodes text as bytes again. Every file and stream is decoded here,
//! in one encoding.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

const CHUNK_BYTES: usize = 1 << 16;
/// The detector sees this much of a file, from where it first leaves ASCII.
const SAMPLE_BYTES: u64 = 1 << 18;

/// A decoder reads a stream of any length as text.
///
/// A BOM decides its encoding, or else the one that is stated, or else chardetng.
pub(crate) struct Decoder<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    /// The decoder is not chosen while all has been ASCII.
    chosen: Option<encoding_rs::Decoder>,
    is_stated: bool,
    sample_bytes: u64,
    has_losses: bool,
    has_ended: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(input: impl Read + Send + 'a, stated: Option<&'static Encoding>) -> Self {
        Self {
            input: BufReader::with_capacity(CHUNK_BYTES, Box::new(input)),
            chosen: stated.map(Encoding::new_decoder),
            is_stated: stated.is_some(),
            sample_bytes: SAMPLE_BYTES,
            has_losses: false,
            has_ended: false,
        }
    }

    /// Stops the decoder from reading ahead, for a stream whose writer waits for answers.
    pub fn in_dialogue(self) -> Self {
        Self {
            sample_bytes: 0,
            ..self
        }
    }

    /// Appends the next piece of text. Returns false at the end of the stream.
    pub fn append(&mut self, text: &mut String) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        let mut bytes = self.input.fill_buf()?.to_vec();
        self.input.consume(bytes.len());
        self.has_ended = bytes.is_empty();
        if self.chosen.is_none() && !bytes.is_ascii() {
            let mut sample = self.input.by_ref().take(self.sample_bytes);
            sample.read_to_end(&mut bytes)?;
            self.has_ended = sample.limit() > 0;
            self.chosen = Some(detect(&bytes, self.has_ended).new_decoder());
        }
        match &mut self.chosen {
            None => *text += &UTF_8.decode(&bytes).0,
            Some(decoder) => {
                text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
                let (_, _, has_losses) = decoder.decode_to_string(&bytes, text, self.has_ended);
                self.has_losses |= has_losses;
            }
        }
        Ok(true)
    }

    fn encoding(&self) -> &'static Encoding {
        self.chosen.as_ref().map_or(UTF_8, |it| it.encoding())
    }

    /// Returns the encoding so far, if it is a code page that was guessed, or if some bytes do not
    /// fit it.
    pub fn doubt(&self) -> Option<&'static Encoding> {
        let is_unicode = self.encoding().output_encoding() == UTF_8;
        let is_guess = !self.is_stated && !is_unicode;
        (is_guess || self.has_losses).then(|| self.encoding())
    }
}

fn detect(sample: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

/// Holds a whole file's text, with its line ends as they are, and how it was decoded.
pub(crate) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// Names the encoding if it may be wrong; see `Decoder::doubt`.
    pub doubt: Option<&'static Encoding>,
}

/// Decodes a rule file, or a file that a game is saved in.
///
/// One encoding is stated for all the files of a command, so it passes over those that are UTF-8.
pub(crate) fn decode(bytes: &[u8], stated: Option<&'static Encoding>) -> Decoded {
    let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
    let stated = if is_utf8 { Some(UTF_8) } else { stated };
    let mut decoder = Decoder::new(bytes, stated);
    let mut text = String::new();
    // Reading a slice cannot fail.
    while let Ok(true) = decoder.append(&mut text) {}
    Decoded {
        text,
        encoding: decoder.encoding(),
        doubt: decoder.doubt(),
    }
}

/// Encodes `text`, or returns `None` if `encoding` cannot hold it.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == encoding_rs::UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == encoding_rs::UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_losses) = encoding.encode(text);
    (!has_losses).then(|| bytes.into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1251;

    use super::*;

    const NAME: &str = "[Event \"Чемпионат города по русским шашкам\"]\n";

    #[test]
    fn the_guess_waits_for_the_first_letter_outside_ascii() {
        let text = " ".repeat(3 * SAMPLE_BYTES as usize) + NAME;
        let decoded = decode(&WINDOWS_1251.encode(&text).0, None);
        assert!(decoded.text == text);
        assert_eq!(decoded.doubt, Some(WINDOWS_1251));
    }

    #[test]
    fn a_letter_may_straddle_the_end_of_the_sample() {
        let text = " ".to_owned() + &"я".repeat(SAMPLE_BYTES as usize);
        let (mut decoder, mut read) = (Decoder::new(text.as_bytes(), None), String::new());
        while decoder.append(&mut read).unwrap() {}
        assert!(read == text);
        assert_eq!(decoder.doubt(), None);
    }

    #[test]
    fn bytes_past_the_sample_that_do_not_fit_put_it_in_doubt() {
        let start = NAME.to_owned() + &" ".repeat(2 * SAMPLE_BYTES as usize);
        let decoded = decode(&[start.as_bytes(), b"\xe9 "].concat(), None);
        assert_eq!(decoded.doubt, Some(UTF_8));
    }
}
