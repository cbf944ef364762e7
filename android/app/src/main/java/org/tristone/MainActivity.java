package org.tristone;

import android.app.NativeActivity;
import android.content.Intent;
import android.os.Bundle;

/** Slint draws and takes input. This passes on what NativeActivity keeps from native code. */
public final class MainActivity extends NativeActivity {
  static Phone phone;

  @Override
  protected void onCreate(Bundle state) {
    if (phone == null) {
      phone = new Phone(getApplicationContext());
    }
    phone.created(this);
    // Starts android_main, which needs the phone.
    super.onCreate(state);
  }

  @Override
  protected void onStart() {
    super.onStart();
    phone.setVisible(this, true);
  }

  @Override
  protected void onStop() {
    phone.setVisible(this, false);
    super.onStop();
  }

  @Override
  protected void onDestroy() {
    phone.destroyed(this);
    super.onDestroy();
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    phone.radio.answered(this, permissions, results);
  }

  @Override
  protected void onActivityResult(int request, int result, Intent answer) {
    phone.documents.answered(result == RESULT_OK && answer != null ? answer.getData() : null);
  }
}
