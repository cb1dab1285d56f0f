//! Writes a format of OpenCL's or C's `printf` again for CUDA's, which has no vectors and no `hh`.

/// How a directive reads its argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// This many bits of an integer.
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float,
    Pointer,
}

/// One value that CUDA's `printf` takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Printed {
    /// Among the arguments that follow the format.
    pub argument: usize,
    /// Its lane, and the number of lanes.
    pub lane: Option<(u32, u32)>,
    pub reading: Reading,
}

/// What one call prints.
#[derive(Default)]
pub struct CudaFormat {
    pub text: Vec<u8>,
    pub values: Vec<Printed>,
}

/// CUDA ignores any further ones.
pub const MOST_PRINTED: usize = 32;

const INT: Reading = Reading::Integer { bits: 32, is_signed: true };

/// The longer spellings come first.
const LENGTHS: [(&str, u32); 8] =
    [("hh", 8), ("hl", 32), ("h", 16), ("ll", 64), ("l", 64), ("j", 64), ("z", 64), ("t", 64)];

fn take_while<'a>(rest: &mut &'a [u8], is_wanted: impl Fn(u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().position(|&letter| !is_wanted(letter)).unwrap_or(rest.len()));
    taken
}

fn skip(rest: &mut &[u8], start: &str) -> bool {
    rest.strip_prefix(start.as_bytes()).map(|after| *rest = after).is_some()
}

/// The formats of the calls that together print the same. `element_bits` gives the width of an argument's elements.
/// Gives `None` for a directive that is not known.
pub fn for_cuda(format: &[u8], element_bits: impl Fn(usize) -> Option<u32>) -> Option<Vec<CudaFormat>> {
    let (mut rest, mut calls, mut next) = (format, vec![CudaFormat::default()], 0);
    let mut add = |text: &[u8], values: &[Printed]| {
        if calls[calls.len() - 1].values.len() + values.len() > MOST_PRINTED {
            calls.push(CudaFormat::default());
        }
        let last = calls.last_mut().expect("there is a call");
        last.text.extend(text);
        last.values.extend(values);
    };
    loop {
        add(take_while(&mut rest, |letter| letter != b'%'), &[]);
        if skip(&mut rest, "%%") {
            add(b"%%", &[]);
            continue;
        } else if !skip(&mut rest, "%") {
            return Some(calls);
        }
        let shape = take_while(&mut rest, |letter| b"-+ #.*".contains(&letter) || letter.is_ascii_digit());
        let stars = next..next + shape.iter().filter(|&&letter| letter == b'*').count();
        let lanes: Option<u32> = match skip(&mut rest, "v") {
            true => Some(str::from_utf8(take_while(&mut rest, |letter| letter.is_ascii_digit())).ok()?.parse().ok()?),
            false => None,
        };
        let length = LENGTHS.iter().find(|(spelling, _)| skip(&mut rest, spelling)).map(|&(_, bits)| bits);
        let (&letter, argument) = (rest.split_off_first()?, stars.end);
        let bits = if lanes.is_some() { element_bits(argument) } else { length }.unwrap_or(32);
        let (reading, ending): (_, &[u8]) = match letter {
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => {
                let reading = Reading::Integer { bits, is_signed: b"di".contains(&letter) };
                // A `long` has 32 bits on Windows, and it is the host that prints.
                (reading, if bits > 32 { &[b'l', b'l', letter] } else { &[letter] })
            }
            b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => (Reading::Float, &[letter]),
            b'c' if length.is_none() => (INT, &[letter]),
            b's' | b'p' if length.is_none() => (Reading::Pointer, &[letter]),
            _ => return None,
        };
        for lane in 0..lanes.map_or(Some(1), |lanes| (2..=16).contains(&lanes).then_some(lanes))? {
            let widths = stars.clone().map(|argument| Printed { argument, lane: None, reading: INT });
            let own = Printed { argument, lane: lanes.map(|lanes| (lane, lanes)), reading };
            let start: &[u8] = if lane == 0 { b"%" } else { b",%" };
            add(&[start, shape, ending].concat(), &widths.chain([own]).collect::<Vec<_>>());
        }
        next = argument + 1;
    }
}
