package org.tristone;

/** Why a job fails. Rust knows these by name. */
enum Obstacle {
  NO_RADIO,
  RADIO_OFF,
  NO_PERMISSION,
  NO_LOCATION_PERMISSION,
  LOCATION_OFF,
  GONE,
  OTHER
}
