package dev.tarn.streams.codec;

/** Finds where events begin and end in JSON that may be broken, without parsing it. */
final class JsonBounds {
  private JsonBounds() {}

  static boolean isBlank(byte b) {
    return b == '\n' || b == ' ' || b == '\r' || b == '\t';
  }

  /** Events stand one after another, or in arrays. */
  static boolean isBetweenEvents(byte b) {
    return isBlank(b) || b == ',' || b == '[' || b == ']';
  }

  /** The last place that is between events, or 0 if none is known to be. */
  static int lastCut(byte[] text, int end) {
    // Inside a value, a comma would stand between the braces.
    for (int at = end - 1; at > 2; at--) {
      if (text[at] == '{'
          && text[at - 1] == '\n'
          && text[text[at - 2] == '\r' ? at - 3 : at - 2] == '}') {
        return at;
      }
    }
    int cut = 0;
    for (int at = 0; at < end; ) {
      cut = at;
      at = isBetweenEvents(text[at]) ? at + 1 : endOfEvent(text, at, end, false);
    }
    return cut;
  }

  /**
   * Where the event that starts at a place ends. What is no object ends with its line, and one that
   * is known to be broken also ends before a line that starts an object.
   */
  static int endOfEvent(byte[] text, int start, int end, boolean broken) {
    boolean object = text[start] == '{';
    boolean quoted = false;
    int depth = 0;
    for (int at = start; at < end; at++) {
      byte b = text[at];
      if (b == '\n' || (b == '\r' && !object)) {
        if (!object || (broken && at + 1 < end && text[at + 1] == '{')) {
          return at;
        }
        quoted = false;
      } else if (b == '"') {
        quoted = !quoted;
      } else if (quoted) {
        at += b == '\\' && at + 1 < end && text[at + 1] != '\n' ? 1 : 0;
      } else if (b == '{') {
        depth++;
      } else if (b == '}' && object && --depth == 0) {
        return at + 1;
      }
    }
    return end;
  }
}
