//! What the compiler refuses.

/// The largest source file, in bytes.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// The deepest nesting of brackets, of blocks, of operators, and of includes.
pub const MAX_NESTING: usize = 256;

/// The most arguments of a call, or parameters of a function.
pub const MAX_ARGUMENTS: usize = 60_000;

/// The most `|` signs in one regular expression. Its checker recurses on them.
pub const MAX_ALTERNATIVES: usize = 5_000;

/// The most errors, and the most warnings, that one compile reports.
pub const MAX_DIAGNOSTICS: usize = 50;

/// Runs `work` with enough stack for the deepest file within the limits, whatever thread calls it.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    // Unoptimised, the deepest file takes about two thirds of this.
    const NEEDED: usize = 24 << 20;
    const FOR_INCLUDES: usize = 4 << 20;
    stacker::maybe_grow(NEEDED, NEEDED + FOR_INCLUDES, work)
}

/// WebAssembly's stack is sized when the module is linked.
#[cfg(target_family = "wasm")]
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}
