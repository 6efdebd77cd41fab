//! Steps over JSON without building it, which unoptimised is many times quicker.

/// The offset after the string whose opening quote is at `at`, or the end of the text.
pub fn after_string(bytes: &[u8], mut at: usize) -> usize {
    at += 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    if at < bytes.len() { at + 1 } else { bytes.len() }
}

/// What follows an offset inside a list or an object.
pub struct Rest {
    /// The offset of the bracket or brace that closes it, or the end of the text.
    pub end: usize,
    /// The commas between its own items.
    pub commas: usize,
}

/// Steps to the end of a list or an object, or with `one_item` to its next comma.
pub fn rest(bytes: &[u8], mut at: usize, one_item: bool) -> Rest {
    let mut depth = 0_usize;
    let mut commas = 0;
    while at < bytes.len() {
        match bytes[at] {
            b'"' => at = after_string(bytes, at) - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 0 => break,
            b']' | b'}' => depth -= 1,
            b',' if depth == 0 && one_item => break,
            b',' if depth == 0 => commas += 1,
            _ => {}
        }
        at += 1;
    }
    Rest { end: at, commas }
}
