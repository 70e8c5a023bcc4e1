package dev.tarn.lake.format.text;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.nio.charset.Charset;

/** Bytes that mean nothing in the encoding being read. All text before them has been delivered. */
public final class UndecodableText extends IOException {
  UndecodableText(byte first, Charset charset) {
    super(String.format("The byte 0x%02X is not valid %s.", first, charset));
  }

  public TarnException at(Position place) {
    return TarnException.failed(String.valueOf(getMessage()))
        .at(place)
        .withRemedy(
            "State the file's encoding (a dataset's encodingName), such as WINDOWS-1252, or its compression if it is compressed.");
  }
}
