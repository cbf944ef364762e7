package org.tristone;

import org.json.JSONException;
import org.json.JSONObject;

/**
 * The real app on the phone that was made last. {@code src/platform/puppet.rs} lists its orders.
 */
final class Puppet {
  private static int count;

  private final int id = ++count;
  private int orders;

  Puppet() {
    pull(id, "start");
  }

  private static native String pull(int puppet, String order);

  void begin(String order) {
    pull(id, order);
  }

  /** Returns once the app has obeyed. */
  void obey(String order) {
    begin(order);
    orders++;
    Rig.until(order, () -> view().optInt("commands") == orders);
  }

  void stop() {
    pull(id, "stop");
  }

  boolean is(String field) {
    return view().optBoolean(field);
  }

  /** Empty for null. */
  String get(String field) {
    JSONObject view = view();
    return view.isNull(field) ? "" : view.optString(field);
  }

  void await(String field, Object value) {
    try {
      Rig.until(field + " to be " + value, () -> get(field).equals(value.toString()));
    } catch (AssertionError late) {
      throw new AssertionError(late.getMessage() + " in " + view(), late);
    }
  }

  private JSONObject view() {
    try {
      return new JSONObject(pull(id, "look"));
    } catch (JSONException broken) {
      throw new AssertionError(broken);
    }
  }
}
