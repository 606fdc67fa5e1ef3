//! Carries the JavaScript that the build script made.

pub const APP_JS: &str = include_str!(concat!(env!("OUT_DIR"), "/app.js"));
