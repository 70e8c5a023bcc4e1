package dev.tarn.monitor.kql.syntax;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.monitor.kql.syntax.Token.Kind;
import dev.tarn.monitor.kql.value.Timespans;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a query into tokens. */
final class Lexer {
  private static final Pattern BLANK = Pattern.compile("(?U)(?:[\\s\\uFEFF]++|//[^\\r\\n]*+)++");
  private static final Pattern STRING_START = Pattern.compile("[hH]?(@?)(['\"])");
  private static final List<Rule> RULES =
      List.of(
          new Rule(Kind.TYPED, "(?:datetime|date|timespan|time|guid|uuid) *\\([^()\\n]*\\)"),
          new Rule(Kind.WORD, "[\\p{L}_$][\\p{L}\\d_]*"),
          new Rule(Kind.TIMESPAN, Timespans.LITERAL.pattern() + "\\b"),
          new Rule(Kind.NUMBER, "0[xX]\\p{XDigit}+|\\d+(?:\\.(?!\\.)\\d*)?(?:[eE][-+]?\\d+)?"),
          new Rule(Kind.SYMBOL, "==|!=|<>|<=|>=|=~|!~|\\.\\.|[-+*/%<>=|,;:.()\\[\\]{}!~]"));

  private record Rule(Kind kind, Pattern pattern) {
    Rule(Kind kind, String pattern) {
      this(kind, Pattern.compile(pattern));
    }
  }

  private final String text;
  private final String file;
  private final Matcher matcher;
  private int offset;
  private int line = 1;
  private int lineStart;

  Lexer(String text, String file) {
    this.text = text;
    this.file = file;
    this.matcher = BLANK.matcher(text);
  }

  List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    while (true) {
      if (sees(BLANK)) {
        moveTo(matcher.end());
      }
      if (offset == text.length()) {
        tokens.add(token(Kind.END, "", offset));
        return tokens;
      }
      tokens.add(next());
    }
  }

  private Token next() {
    if (text.startsWith("```", offset)) {
      int close = text.indexOf("```", offset + 3);
      if (close < 0) {
        throw unclosed();
      }
      return token(Kind.STRING, text.substring(offset + 3, close), close + 3);
    }
    if (sees(STRING_START)) {
      return string(matcher.end(), matcher.group(2).charAt(0), !matcher.group(1).isEmpty());
    }
    for (Rule rule : RULES) {
      if (sees(rule.pattern())) {
        return token(rule.kind(), matcher.group(), matcher.end());
      }
    }
    String found = Character.toString(text.codePointAt(offset));
    throw TarnException.invalid("'" + found + "' has no meaning here.")
        .withRemedy("Write text in straight quotes, and an odd name as ['name'].")
        .at(here());
  }

  private Token string(int from, char quote, boolean verbatim) {
    StringBuilder value = new StringBuilder();
    for (int i = from; i < text.length() && text.charAt(i) != '\n'; i++) {
      char c = text.charAt(i);
      boolean hasNext = i + 1 < text.length();
      if (c == quote && verbatim && hasNext && text.charAt(i + 1) == quote) {
        value.append(text.charAt(++i));
      } else if (c == quote) {
        return token(Kind.STRING, value.toString(), i + 1);
      } else if (c == '\\' && !verbatim && hasNext) {
        i = escape(i + 1, value);
      } else {
        value.append(c);
      }
    }
    throw unclosed();
  }

  /** Gives the place of the escape's last character. */
  private int escape(int at, StringBuilder value) {
    char c = text.charAt(at);
    int known = "ntr0\\'\"".indexOf(c);
    if (known >= 0) {
      value.append("\n\t\r\0\\'\"".charAt(known));
      return at;
    }
    String digits = text.substring(at + 1, Math.min(text.length(), at + 5));
    if (c == 'u' && digits.matches("\\p{XDigit}{4}")) {
      value.append((char) Integer.parseInt(digits, 16));
      return at + 4;
    }
    throw TarnException.invalid("'\\" + c + "' is not an escape.")
        .withRemedy("Double the backslash, or put @ before the string.")
        .at(here());
  }

  private TarnException unclosed() {
    return TarnException.invalid("This string is never closed.").at(here());
  }

  private boolean sees(Pattern pattern) {
    return matcher.usePattern(pattern).region(offset, text.length()).lookingAt();
  }

  private Token token(Kind kind, String value, int end) {
    Token token = new Token(kind, value, offset, end, here());
    moveTo(end);
    return token;
  }

  private Position here() {
    return new Position(file, line, offset - lineStart + 1);
  }

  private void moveTo(int end) {
    while (offset < end) {
      char c = text.charAt(offset++);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", offset))) {
        line++;
        lineStart = offset;
      }
    }
  }
}
