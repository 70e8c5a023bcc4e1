package dev.tarn.core.config;

import java.util.function.Function;

/** A password in {@code tarn.yaml}. */
public sealed interface Credential {
  /** Text, or <code>{ secret: NAME }</code>. */
  static Credential of(Entry entry) {
    return entry.isMapping()
        ? new Secret(entry.withKeys("secret").require("secret").nonBlankText())
        : new Plain(entry.text());
  }

  /** {@code secrets} gives a secret's value for its name. */
  default String resolve(Function<String, String> secrets) {
    return this instanceof Secret secret ? secrets.apply(secret.name()) : ((Plain) this).value();
  }

  /** The secret of that name in the vault. */
  record Secret(String name) implements Credential {}

  /** Written out in the file. */
  record Plain(String value) implements Credential {
    @Override
    public String toString() {
      return "a password";
    }
  }
}
