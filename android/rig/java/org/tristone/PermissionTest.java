package org.tristone;

import static android.content.pm.PackageManager.PERMISSION_DENIED;
import static android.content.pm.PackageManager.PERMISSION_GRANTED;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;
import static org.tristone.Air.air;

import android.bluetooth.BluetoothAdapter;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.provider.Settings;
import java.util.Arrays;
import org.junit.Test;

/** Android asks only after the player has read why, and each refusal leads to its fix. */
public class PermissionTest extends Rig {
  private static final String QUESTION = "android.content.pm.action.REQUEST_PERMISSIONS";

  @Test
  public void aJoinerDeniesThenAllowsAndPlaysAWholeGame() {
    denyThenAllow("scan on");
    pair(blue, red, "chengsan");
    finish();
  }

  @Test
  public void aHostDeniesThenAllowsAndPlaysAWholeGame() {
    // Before Android 12 hosting needs nothing, but the page that offers it also scans.
    denyThenAllow(MODERN ? "host chengsan" : "scan on");
    pair(red, blue, "chengsan");
    finish();
  }

  private void denyThenAllow(String order) {
    shadowOf(app).denyPermissions(PERMISSIONS);
    red.obey(order);
    red.await("remedy", "Give permission");
    assertNull(shadowOf(app).getNextStartedActivity());

    assertEquals(QUESTION, remedy());
    assertArrayEquals(
        PERMISSIONS, shadowOf(screen.get()).getLastRequestedPermission().requestedPermissions);
    answer(PERMISSION_DENIED, true);
    assertNull(shadowOf(app).getNextStartedActivity());
    assertTrue(air.isSilent());

    assertEquals(QUESTION, remedy());
    shadowOf(app).grantPermissions(PERMISSIONS);
    answer(PERMISSION_GRANTED, false);
    red.await("trouble", "");
  }

  @Test
  public void aPermissionRefusedForGoodLeadsToTheSettings() {
    shadowOf(app).denyPermissions(PERMISSIONS);
    assertEquals(QUESTION, remedy());
    answer(PERMISSION_DENIED, true);
    assertEquals(QUESTION, remedy());
    answer(PERMISSION_DENIED, false);
    assertNull("the player has only just said no", shadowOf(app).getNextStartedActivity());
    assertEquals(QUESTION, remedy());
    answer(PERMISSION_DENIED, false);
    Intent settings = shadowOf(app).getNextStartedActivity();
    assertEquals(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, settings.getAction());
    assertEquals("package:" + app.getPackageName(), settings.getDataString());
  }

  @Test
  public void aRadioThatIsOffLeadsToItsSwitch() {
    air.switchedOn = false;
    red.obey("scan on");
    red.await("remedy", "Switch Bluetooth on");
    assertEquals(BluetoothAdapter.ACTION_REQUEST_ENABLE, remedy());
    air.setSwitchedOn(true);
    until("a scan", () -> !air.scans.isEmpty());
  }

  @Test
  public void locationMattersOnlyBeforeAndroid12() {
    setLocation(false);
    red.obey("scan on");
    if (!MODERN) {
      red.await("remedy", "Switch location on");
      assertEquals(Settings.ACTION_LOCATION_SOURCE_SETTINGS, remedy());
      setLocation(true);
    }
    until("a scan", () -> !air.scans.isEmpty());
  }

  @Test
  public void aPhoneWithNoRadioSaysSo() {
    shadowOf(app.getPackageManager()).setSystemFeature(PackageManager.FEATURE_BLUETOOTH_LE, false);
    red.obey("scan on");
    red.await("trouble", "No Bluetooth adapter");
    assertEquals("", red.get("remedy"));
  }

  @Test
  public void offlinePlayAsksForNothing() {
    shadowOf(app).denyPermissions(PERMISSIONS);
    red.obey("computer reversi");
    red.obey("play 0");
    red.await("actions", 2);
    until(
        "a tap",
        () -> shadowOf(screen.get().getWindow().getDecorView()).lastHapticFeedbackPerformed() >= 0);
    assertNull(shadowOf(app).getNextStartedActivity());
    assertTrue(air.isSilent());
  }

  /** Taps the button, and returns the action of what Android is asked to show. */
  private String remedy() {
    red.obey("remedy");
    until("Android's screen", () -> shadowOf(app).peekNextStartedActivity() != null);
    return shadowOf(app).getNextStartedActivity().getAction();
  }

  private void answer(int result, boolean mayAskAgain) {
    int[] results = new int[PERMISSIONS.length];
    Arrays.fill(results, result);
    for (String permission : PERMISSIONS) {
      shadowOf(app.getPackageManager())
          .setShouldShowRequestPermissionRationale(permission, mayAskAgain);
    }
    Intent answer = new Intent();
    answer.putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, PERMISSIONS);
    answer.putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS, results);
    shadowOf(screen.get())
        .internalCallDispatchActivityResult("@android:requestPermissions:", 0, -1, answer);
  }
}
