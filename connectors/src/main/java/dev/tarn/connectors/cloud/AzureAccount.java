package dev.tarn.connectors.cloud;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.ConnectionPairs;
import java.net.URI;
import java.util.function.Supplier;

/**
 * Where an Azure storage account is, and how to sign in to it.
 *
 * @param url its Blob endpoint, which also serves an account with a hierarchical namespace
 */
public record AzureAccount(URI url, SignIn signIn) {
  /** Never shown, since most hold a secret. */
  public sealed interface SignIn {}

  public record Key(String account, String key) implements SignIn {}

  public record Signature(String query) implements SignIn {}

  /** A service principal of Entra. */
  public record Application(String tenant, String id, String secret) implements SignIn {}

  /** Azure's default credential: the environment, a managed identity or the CLI's sign-in. */
  public record OfThisMachine() implements SignIn {}

  /** For a public container. */
  public record Anonymous() implements SignIn {}

  /** Any of an account's URLs, with or without a signature. */
  public static AzureAccount at(String text, SignIn otherwise) {
    String[] sides = text.strip().split("\\?", 2);
    try {
      URI url = URI.create(sides[0].replaceFirst("\\.dfs\\.", ".blob.").replaceFirst("/+$", ""));
      if (url.getHost() != null && url.getScheme().matches("https?")) {
        URI top = url.getHost().contains(".blob.") ? url.resolve("/") : url;
        return new AzureAccount(
            URI.create(top.toString().replaceFirst("/$", "")),
            sides.length > 1 ? new Signature(sides[1]) : otherwise);
      }
    } catch (IllegalArgumentException malformed) {
      // It is refused below, unquoted, since it may hold a signature.
    }
    throw TarnException.configuration(
        "A storage account's URL is not one such as https://NAME.blob.core.windows.net.");
  }

  /** {@code key} is asked for if the string has neither a key nor a signature. */
  public static AzureAccount ofConnectionString(String text, Supplier<String> key) {
    ConnectionPairs settings = new ConnectionPairs(text);
    String account = settings.get("accountname").orElse("");
    String usual =
        "%s://%s.blob.%s"
            .formatted(
                settings.get("defaultendpointsprotocol").orElse("https"),
                account,
                settings.get("endpointsuffix").orElse("core.windows.net"));
    SignIn signIn =
        settings
            .get("sharedaccesssignature")
            .<SignIn>map(Signature::new)
            .orElseGet(() -> new Key(account, settings.get("accountkey").orElseGet(key)));
    return at(settings.get("blobendpoint").orElse(usual), signIn);
  }

  /** The first label of its host or, as an emulator has it, the last name of its path. */
  String name() {
    return url.getPath().isEmpty()
        ? url.getHost().split("\\.")[0]
        : url.getPath().replaceFirst(".*/", "");
  }

  @Override
  public String toString() {
    return url.toString();
  }
}
