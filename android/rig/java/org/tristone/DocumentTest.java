package org.tristone;

import static org.junit.Assert.assertEquals;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.content.Intent;
import android.net.Uri;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;

/** Records go in and out through the system's picker. */
public class DocumentTest extends Rig {
  @Test
  public void aSavedRecordOpensAgain() throws Exception {
    File file = new File(app.getCacheDir(), "chosen");
    Files.writeString(file.toPath(), "a longer record that was here before");
    assertEquals("Ok(true)", choose("save game.txt", Uri.fromFile(file)));
    assertEquals("game.txt", Files.readString(file.toPath()));
    Path copy = Path.of(choose("open", Uri.fromFile(file)).split("\"")[1]);
    assertEquals("game.txt", Files.readString(copy));
  }

  @Test
  public void aCancelledPickerIsNoFailureButAMissingFileIs() {
    assertEquals("Ok(None)", choose("open", null));
    assertEquals("Ok(false)", choose("save game.txt", null));
    assertEquals("Err", choose("open", Uri.parse("file:///missing")).substring(0, 3));
  }

  private String choose(String order, Uri document) {
    red.begin(order);
    until("the picker", () -> shadowOf(app).peekNextStartedActivity() != null);
    Intent picker = shadowOf(app).getNextStartedActivity();
    int result = document == null ? Activity.RESULT_CANCELED : Activity.RESULT_OK;
    shadowOf(screen.get()).receiveResult(picker, result, new Intent().setData(document));
    until("the outcome", () -> !red.get("dialog").isEmpty());
    return red.get("dialog");
  }
}
