package org.tristone;

/** The app itself. The other side is {@code android/src/bridge.rs}. */
final class Rust {
  static {
    // NativeActivity loads the library too, but in a way that leaves these methods unbound.
    System.loadLibrary("tristone_android");
  }

  private Rust() {}

  static native void attach(Object phone, String folder, String name);

  /** Returns whether the event was welcome. No argument may be null. */
  static native boolean report(
      int job, String event, String device, String text, byte[] data, int number);
}
