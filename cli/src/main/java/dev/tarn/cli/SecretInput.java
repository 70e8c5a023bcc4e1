package dev.tarn.cli;

import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.TarnException;
import java.io.IOException;

/** Takes a secret or a password from the keyboard, unseen, or else from standard input. */
record SecretInput(Invocation invocation) {
  private static final int MOST_BYTES = 1 << 20;

  String ask(String prompt) {
    return invocation
        .keyboard()
        .get()
        .map(keyboard -> keyboard.readSecret(prompt))
        .orElseGet(this::piped);
  }

  // `echo` and editors end a value with a line break that is no part of it.
  private String piped() {
    try {
      byte[] bytes = invocation.in().readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw TarnException.configuration("A secret can be at most 1 MiB long.");
      }
      String value = decoded(bytes).replaceFirst("(\\r?\\n|\\r)\\z", "");
      if (!value.equals(value.strip())) {
        invocation.tell(
            "warning: the value starts or ends with a blank or a line break, which is kept.");
      }
      return value;

    } catch (IOException e) {
      throw TarnException.io("read standard input", e);
    }
  }

  private static String decoded(byte[] bytes) {
    try {
      return PlainText.read(bytes, "standard input");
    } catch (TarnException e) {
      throw TarnException.configuration("The value is not UTF-8 text.")
          .withRemedy("Store a binary secret in Base64.")
          .causedBy(e);
    }
  }
}
