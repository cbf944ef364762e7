package org.tristone;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;
import static org.tristone.Air.air;

import android.bluetooth.BluetoothDevice;
import android.bluetooth.BluetoothGatt;
import android.bluetooth.BluetoothGattCharacteristic;
import android.bluetooth.le.ScanRecord;
import android.net.wifi.WifiManager;
import android.os.ParcelUuid;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowWifiManager;

/** The ways of Android's Bluetooth. */
public class RadioTest extends Rig {
  @Test
  public void theServiceIsTheOneThatTheManualSpecifies() throws Exception {
    String manual = Files.readString(Path.of("../../docs/bluetooth.md"));
    red.obey("host reversi");
    red.await("listening", true);
    ScanRecord advert = ScanRecord.parseFromBytes(air.advert);
    ParcelUuid service = advert.getServiceUuids().get(0);
    assertTrue(manual.contains("| Service UUID | `" + service + "` |"));
    assertEquals(6, advert.getManufacturerSpecificData(0xffff).length);
    assertEquals(service.getUuid(), air.server.service.getUuid());
    BluetoothGattCharacteristic fragments = air.server.service.getCharacteristics().get(0);
    assertTrue(manual.contains("one characteristic, `" + fragments.getUuid() + "`"));
    assertEquals(0x18, fragments.getProperties());
  }

  @Test
  public void status133IsTriedAgainOnANewConnection() {
    air.failures = 2;
    pair(blue, red, "gomoku");
    assertEquals(3, air.connections);
  }

  @Test
  public void aRestlessPlayerStaysWithinTheLimitOnScans() {
    for (int i = 1; i <= 12; i++) {
      red.obey("scan on");
      until("a scan", () -> !air.scans.isEmpty());
      red.obey("scan off");
      until("its end", air.scans::isEmpty);
    }
    assertEquals(12, air.scanStarts.size());
  }

  @Test
  public void aPhoneThatCannotAdvertiseSaysSoAndJoins() {
    air.canAdvertise = false;
    red.obey("host gomoku");
    red.await("trouble", "Cannot host over Bluetooth");
    red.obey("leave");
    until("silence", air::isSilent);
    air.canAdvertise = true;
    pair(blue, red, "gomoku");
    play(2);
  }

  @Test
  public void aGadgetThatWritesNoFragmentsIsRefusedThenEvictedAndTheGameGoesOn() {
    pair(red, blue, "gomoku");
    BluetoothDevice gadget = air.newDevice();
    List<Integer> statuses = new ArrayList<>();
    byte[][] values = {null, {}, {1}, new byte[20]};
    for (int i = 0; i < 16; i++) {
      int request = air.server.request(statuses::add);
      air.server.callback.onCharacteristicWriteRequest(
          gadget, request, null, false, true, 0, values[i % 4]);
    }
    until("the responses", () -> statuses.size() == 16);
    assertEquals(Collections.nCopies(16, BluetoothGatt.GATT_WRITE_NOT_PERMITTED), statuses);
    until("the eviction", () -> air.server.evicted == gadget);
    play(2);
  }

  /** Asked for by hand, since the puppets have no LAN. */
  @Test
  @Config(sdk = 35) // Robolectric's Wi-Fi names classes that are newer than the other two Androids.
  public void theMulticastLockLastsAsLongAsItsJob() {
    ShadowWifiManager wifi = shadowOf(app.getSystemService(WifiManager.class));
    MainActivity.phone.start(-1, "HearMulticast", "", new byte[0]);
    until("the lock", () -> wifi.getActiveLockCount() == 1);
    MainActivity.phone.end(-1);
    until("its release", () -> wifi.getActiveLockCount() == 0);
  }
}
