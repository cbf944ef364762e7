package org.tristone;

import static android.Manifest.permission.ACCESS_FINE_LOCATION;
import static android.Manifest.permission.BLUETOOTH_ADVERTISE;
import static android.Manifest.permission.BLUETOOTH_CONNECT;
import static android.Manifest.permission.BLUETOOTH_SCAN;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;
import static org.tristone.Air.air;

import android.app.Activity;
import android.app.Application;
import android.content.ContextWrapper;
import android.content.pm.PackageManager;
import android.location.LocationManager;
import android.os.Build;
import android.os.Looper;
import android.provider.Settings;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.After;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;

/**
 * Two phones, each the real Java layer on the real Rust library. Red runs in the real activity.
 * Robolectric has one Android, so they share its permissions and its Bluetooth switch.
 */
@RunWith(RobolectricTestRunner.class)
public abstract class Rig {
  static final boolean MODERN = Build.VERSION.SDK_INT >= 31;
  static final String[] PERMISSIONS =
      MODERN
          ? new String[] {BLUETOOTH_SCAN, BLUETOOTH_CONNECT, BLUETOOTH_ADVERTISE}
          : new String[] {ACCESS_FINE_LOCATION};

  Application app;
  ActivityController<MainActivity> screen;
  Puppet red;
  Puppet blue;

  @Before
  public void switchOn() {
    air = new Air();
    app = RuntimeEnvironment.getApplication();
    shadowOf(app.getPackageManager()).setSystemFeature(PackageManager.FEATURE_BLUETOOTH_LE, true);
    shadowOf(app).grantPermissions(PERMISSIONS);
    setLocation(true);

    setName("Blue phone");
    Phone other =
        new Phone(
            new ContextWrapper(app) {
              @Override
              public File getFilesDir() {
                return app.getDir("blue", 0);
              }
            });
    Activity window = Robolectric.buildActivity(Activity.class).setup().get();
    other.created(window);
    other.setVisible(window, true);
    blue = new Puppet();

    startRed();
  }

  /** As a new process does. */
  void startRed() {
    setName("红色的手机 Red");
    MainActivity.phone = null;
    screen = Robolectric.buildActivity(MainActivity.class).create().start();
    red = new Puppet();
  }

  @After
  public void leaveNothingOnTheAir() {
    try {
      red.obey("scan off");
      blue.obey("scan off");
      red.obey("leave");
      blue.obey("leave");
      until("silence", air::isSilent);
    } finally {
      red.stop();
      blue.stop();
    }
    assertEquals(List.of(), air.breaches);
  }

  void setLocation(boolean on) {
    shadowOf(app.getSystemService(LocationManager.class)).setLocationEnabled(on);
  }

  private void setName(String name) {
    Settings.Global.putString(app.getContentResolver(), Settings.Global.DEVICE_NAME, name);
  }

  /** Runs Android's clock, which is simulated, while Rust runs on the real one. */
  static void until(String what, BooleanSupplier done) {
    Instant deadline = Instant.now().plusSeconds(90);
    while (!done.getAsBoolean()) {
      assertEquals(List.of(), air.breaches);
      assertTrue("waited in vain for " + what, Instant.now().isBefore(deadline));
      air.broadcast();
      shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(20));
      LockSupport.parkNanos(2_000_000);
    }
  }

  /** The name that an advertisement has room for. */
  String advertised(Puppet host) {
    return host == red ? "红色的手" : "Blue phone";
  }

  void pair(Puppet host, Puppet joiner, String game) {
    host.obey("host " + game);
    joiner.obey("scan on");
    joiner.await("hosts", "[\"" + advertised(host) + "\"]");
    joiner.obey("join " + advertised(host));
    until("the codes", () -> !host.get("code").isEmpty() && !joiner.get("code").isEmpty());
    assertTrue(host.get("code").matches("\\d{6}"));
    assertEquals(host.get("code"), joiner.get("code"));
    host.obey("accept");
    joiner.obey("accept");
    joiner.obey("scan off");
    awaitLink(true);
  }

  void awaitLink(boolean linked) {
    red.await("linked", linked);
    blue.await("linked", linked);
  }

  /** Plays seeded legal actions, until so many are played or the game is over. */
  void play(int count) {
    for (int i = 0; i < count; i++) {
      until("a turn", () -> red.is("yourTurn") || blue.is("yourTurn") || red.is("over"));
      if (red.is("over")) {
        return;
      }
      Puppet mover = red.is("yourTurn") ? red : blue;
      int before = Integer.parseInt(mover.get("actions"));
      mover.obey("play " + new Random(7919L * before).nextInt(1000));
      red.await("actions", before + 1);
      blue.await("actions", before + 1);
    }
  }

  void finish() {
    play(2000);
    red.await("over", true);
    blue.await("over", true);
    assertEquals(red.get("turns"), blue.get("turns"));
  }
}
