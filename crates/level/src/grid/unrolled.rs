//! A counting loop for const code.

/// Runs `$body` for each `$i` below `$len`, four to a turn. rustc stops a const evaluation after
/// two million turns and calls, and this keeps a level of 1000×1000 below that.
macro_rules! each_index {
    ($i:ident in $len:expr => $body:block) => {
        let mut $i = 0;
        let len = $len;
        while $i < len {
            $crate::grid::unrolled::each_index!(@ $i, len, $body $body $body $body);
        }
    };
    (@ $i:ident, $len:ident, $($body:block)*) => {
        $(if $i < $len {
            $body
            $i += 1;
        })*
    };
}
pub(crate) use each_index;
