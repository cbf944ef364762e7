//! Tristone on Android: the entry point, and the bridge to the Java layer in `app/`.

mod bridge;

pub use bridge::platform;

/// Runs on a thread of its own for each activity, and returns when that is destroyed.
#[cfg(target_os = "android")]
#[allow(unsafe_code, reason = "android-activity finds the entry point by name")]
// SAFETY: nothing else in the library has this name, and the signature is android-activity's own.
#[unsafe(no_mangle)]
fn android_main(app: slint::android::AndroidApp) {
    slint::android::init(app).expect("a new thread has no Slint backend yet");
    tristone::run(&platform().expect("the activity attaches its phone before it starts"));
}
