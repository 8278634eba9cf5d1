//! Win32 calls that work around miniquad's limitations.

use std::ffi::c_void;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetActiveWindow() -> *mut c_void;
    safe fn SetCapture(window: *mut c_void) -> *mut c_void;
    safe fn ReleaseCapture() -> i32;
}

#[link(name = "shell32")]
unsafe extern "system" {
    safe fn DragAcceptFiles(window: *mut c_void, accept: i32);
}

/// Disables drag and drop, because miniquad reads every dropped path and aborts on a directory.
pub fn refuse_dropped_files() {
    let window = GetActiveWindow();
    if !window.is_null() {
        DragAcceptFiles(window, 0);
    }
}

/// Captures or releases the pointer. Without capture, a button release outside the window is not reported.
pub fn set_pointer_capture(is_captured: bool) {
    if is_captured {
        SetCapture(GetActiveWindow());
    } else {
        ReleaseCapture();
    }
}
