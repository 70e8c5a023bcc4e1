package dev.tarn.server;

import dev.tarn.core.access.AccessToken;
import dev.tarn.core.text.Hashes;
import java.util.Optional;

/** The home owner's token and SQL password. It lasts across restarts. */
public final class Token {
  private static final String FILE = "token";

  private final String text;

  private Token(String text) {
    this.text = text;
  }

  public static Token of(ServerFolder folder) {
    return stored(folder).orElseGet(() -> renew(folder));
  }

  public static Optional<Token> stored(ServerFolder folder) {
    return folder.read(FILE).map(String::strip).filter(text -> !text.isEmpty()).map(Token::new);
  }

  public static Token renew(ServerFolder folder) {
    String text = AccessToken.newText();
    folder.write(FILE, text);
    return new Token(text);
  }

  public String text() {
    return text;
  }

  /** Takes the same time wherever the two differ. */
  public boolean matches(String presented) {
    return Hashes.same(presented, text);
  }
}
