package org.tristone;

import android.bluetooth.BluetoothDevice;

/** The host's half of one joiner's connection. */
final class Answer extends Job {
  private final Server server;
  private final String address;

  BluetoothDevice device;

  /** What waits for its turn to be notified. */
  byte[] fragment;

  Answer(Server server, String address) {
    this.server = server;
    this.address = address;
  }

  @Override
  void start() {
    device = server.enlist(this, address);
    if (device == null) {
      fail(Obstacle.GONE);
    }
  }

  @Override
  void send(byte[] fragment) {
    this.fragment = fragment;
    server.queue(this);
  }
}
