//! The words that JavaScript and its hosts have taken.

/// Words that this language leaves free, but that name no variable in a module or in strict code.
#[rustfmt::skip]
pub(crate) fn is_reserved(word: &str) -> bool {
    matches!(word,
        "arguments" | "case" | "const" | "debugger" | "default" | "do" | "extends" | "function"
        | "implements" | "in" | "interface" | "let" | "new" | "package" | "private" | "protected"
        | "public" | "static" | "switch" | "var" | "void" | "with" | "yield")
}

/// Whether a JavaScript variable of this name is legal ES5, and hides nothing that generated code
/// uses.
#[rustfmt::skip]
pub(crate) fn is_usable_anywhere(word: &str) -> bool {
    !is_reserved(word)
        && !matches!(word,
            "null" | "undefined" | "NaN" | "Infinity" | "eval" | "__proto__" | "String" | "RegExp"
            | "exports" | "require")
        && (word.is_ascii() || word.chars().all(is_es5_letter))
}

/// ES5 has no names outside the Basic Multilingual Plane.
pub(crate) fn is_es5_letter(character: char) -> bool {
    character.len_utf16() == 1
}

/// The globals that run-time helpers use. They share the file's outermost scope.
#[rustfmt::skip]
pub(crate) fn is_used_by_helpers(word: &str) -> bool {
    matches!(word,
        "AbortController" | "Array" | "ArrayBuffer" | "BigInt" | "Error" | "Function" | "Map"
        | "Math" | "Object" | "Promise" | "RangeError" | "Reflect" | "Set" | "Symbol" | "TypeError"
        | "WeakMap" | "clearTimeout" | "globalThis" | "module" | "process" | "queueMicrotask"
        | "setTimeout")
}

pub(crate) fn is_predeclared(word: &str) -> bool {
    PREDECLARED.binary_search(&word).is_ok()
}

/// The globals of ECMAScript and Node.js, with `window` and `document`, in byte order.
#[rustfmt::skip]
pub(crate) const PREDECLARED: &[&str] = &[
    "AbortController", "AbortSignal", "AggregateError", "Array", "ArrayBuffer",
    "AsyncDisposableStack", "Atomics", "BigInt", "BigInt64Array", "BigUint64Array", "Blob",
    "Boolean", "BroadcastChannel", "Buffer", "ByteLengthQueuingStrategy", "CloseEvent",
    "CompressionStream", "CountQueuingStrategy", "Crypto", "CryptoKey", "CustomEvent",
    "DOMException", "DataView", "Date", "DecompressionStream", "DisposableStack", "Error",
    "ErrorEvent", "EvalError", "Event", "EventSource", "EventTarget", "File",
    "FinalizationRegistry", "Float16Array", "Float32Array", "Float64Array", "FormData",
    "Function", "Headers", "Infinity", "Int16Array", "Int32Array", "Int8Array", "Intl",
    "Iterator", "JSON", "Map", "Math", "MessageChannel", "MessageEvent", "MessagePort", "NaN",
    "Navigator", "Number", "Object", "Performance", "PerformanceEntry", "PerformanceMark",
    "PerformanceMeasure", "PerformanceObserver", "PerformanceObserverEntryList",
    "PerformanceResourceTiming", "Promise", "Proxy", "RangeError",
    "ReadableByteStreamController", "ReadableStream", "ReadableStreamBYOBReader",
    "ReadableStreamBYOBRequest", "ReadableStreamDefaultController",
    "ReadableStreamDefaultReader", "ReferenceError", "Reflect", "RegExp", "Request", "Response",
    "Set", "SharedArrayBuffer", "Storage", "String", "SubtleCrypto", "SuppressedError",
    "Symbol", "SyntaxError", "Temporal", "TextDecoder", "TextDecoderStream", "TextEncoder",
    "TextEncoderStream", "TransformStream", "TransformStreamDefaultController", "TypeError",
    "URIError", "URL", "URLPattern", "URLSearchParams", "Uint16Array", "Uint32Array",
    "Uint8Array", "Uint8ClampedArray", "WeakMap", "WeakRef", "WeakSet", "WebAssembly",
    "WebSocket", "WritableStream", "WritableStreamDefaultController",
    "WritableStreamDefaultWriter", "__dirname", "__filename", "atob", "btoa", "clearImmediate",
    "clearInterval", "clearTimeout", "console", "crypto", "decodeURI", "decodeURIComponent",
    "document", "encodeURI", "encodeURIComponent", "escape", "eval", "exports", "fetch",
    "global", "globalThis", "isFinite", "isNaN", "localStorage", "module", "navigator", "null",
    "parseFloat", "parseInt", "performance", "process", "queueMicrotask", "require",
    "sessionStorage", "setImmediate", "setInterval", "setTimeout", "structuredClone",
    "undefined", "unescape", "window",
];

#[test]
fn predeclared_names_are_sorted() {
    assert!(PREDECLARED.is_sorted());
}
