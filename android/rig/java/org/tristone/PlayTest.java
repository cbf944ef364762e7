package org.tristone;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.tristone.Air.air;

import android.view.WindowManager;
import org.junit.Test;

/** Whole games, and what may interrupt one. */
public class PlayTest extends Rig {
  @Test
  public void hostsAWholeGameAtMtu23() {
    wholeGame(red, blue, 23, 18);
  }

  @Test
  public void hostsAWholeGameAtMtu517() {
    wholeGame(red, blue, 517, 510);
  }

  @Test
  public void joinsAWholeGameAtMtu23() {
    wholeGame(blue, red, 23, 18);
  }

  @Test
  public void joinsAWholeGameAtMtu517() {
    wholeGame(blue, red, 517, 510);
  }

  /** With a move made while the link is down, and chat that fills the longest fragment. */
  private void wholeGame(Puppet host, Puppet joiner, int mtu, int longest) {
    air.mtu = mtu;
    pair(host, joiner, "chengsan");
    until("a wakeful screen", this::isKeptOn);
    for (Puppet speaker : new Puppet[] {host, joiner}) {
      String line = (speaker == host ? "成三" : "好棋").repeat(200);
      speaker.obey("chat " + line);
      until("chat", () -> (speaker == host ? joiner : host).get("remarks").contains(line));
    }
    play(1);

    air.walkAway();
    awaitLink(false);
    joiner.obey("play 0");
    assertEquals("1", host.get("actions"));
    air.inRange = true;
    host.await("actions", 2);

    finish();
    assertTrue("no stone was taken", host.get("turns").contains("x"));
    assertEquals(longest, air.longestWrite);
    assertEquals(longest, air.longestNotification);
    until("a restful screen", () -> !isKeptOn());
  }

  @Test
  public void aHostsScreenGoesOffAndOn() {
    pair(red, blue, "gomoku");
    play(2);
    screen.stop();
    until("the radio to rest", () -> air.advert == null && air.server == null);
    awaitLink(false);
    screen.start();
    awaitLink(true);
    play(2);
  }

  @Test
  public void aJoinersScreenGoesOffAndOn() {
    pair(blue, red, "gomoku");
    play(2);
    screen.stop();
    awaitLink(false);
    until("the radio to rest", () -> air.clients.isEmpty() && air.scans.isEmpty());
    screen.start();
    awaitLink(true);
    play(2);
  }

  @Test
  public void aHostReturnsInANewProcessToItsGame() {
    pair(red, blue, "gomoku");
    play(3);
    String game = red.get("game");
    screen.stop();
    awaitLink(false);
    red.stop();
    screen.destroy();
    until("the radio to rest", () -> air.server == null);

    startRed();
    red.await("game", game);
    awaitLink(true);
    play(2);
    assertEquals("5", red.get("actions"));
  }

  @Test
  public void bluetoothGoesOffAndOn() {
    pair(red, blue, "gomoku");
    play(2);
    air.setSwitchedOn(false);
    red.await("remedy", "Switch Bluetooth on");
    blue.await("remedy", "Switch Bluetooth on");
    air.setSwitchedOn(true);
    awaitLink(true);
    play(2);
  }

  private boolean isKeptOn() {
    int flags = screen.get().getWindow().getAttributes().flags;
    return (flags & WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON) != 0;
  }
}
