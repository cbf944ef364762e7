package org.tristone;

import android.bluetooth.BluetoothAdapter;
import android.bluetooth.le.AdvertiseCallback;
import android.bluetooth.le.AdvertiseData;
import android.bluetooth.le.AdvertiseSettings;
import android.bluetooth.le.BluetoothLeAdvertiser;
import android.os.ParcelUuid;
import java.nio.charset.StandardCharsets;

/** The host's advertisement. */
final class Advertiser extends RadioJob {
  private final String name;
  private final byte[] hint;

  private final AdvertiseCallback callback =
      new AdvertiseCallback() {
        @Override
        public void onStartSuccess(AdvertiseSettings settings) {
          post(() -> report("Ready"));
        }

        @Override
        public void onStartFailure(int code) {
          post(() -> fail("error " + code));
        }
      };

  Advertiser(Radio radio, String name, byte[] hint) {
    super(radio);
    this.name = name;
    this.hint = hint;
  }

  @Override
  void start(BluetoothAdapter adapter) {
    BluetoothLeAdvertiser advertiser = adapter.getBluetoothLeAdvertiser();
    if (advertiser == null) {
      callback.onStartFailure(AdvertiseCallback.ADVERTISE_FAILED_FEATURE_UNSUPPORTED);
      return;
    }
    ParcelUuid service = new ParcelUuid(Radio.SERVICE);
    advertiser.startAdvertising(
        new AdvertiseSettings.Builder()
            .setAdvertiseMode(AdvertiseSettings.ADVERTISE_MODE_LOW_LATENCY)
            .setTxPowerLevel(AdvertiseSettings.ADVERTISE_TX_POWER_MEDIUM)
            .setConnectable(true)
            .build(),
        new AdvertiseData.Builder()
            .addServiceUuid(service)
            .addManufacturerData(Radio.COMPANY, hint)
            .build(),
        new AdvertiseData.Builder()
            .addServiceData(service, name.getBytes(StandardCharsets.UTF_8))
            .build(),
        callback);
    atEnd(() -> advertiser.stopAdvertising(callback));
  }
}
