package dev.tarn.pipelines.binding;

import dev.tarn.core.config.Binding;
import dev.tarn.core.config.Database;
import dev.tarn.core.text.ConnectionPairs;
import dev.tarn.pipelines.settings.Settings;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The local store that a linked service names. No secret is read to find it. */
public final class DefaultBindings {
  private static final Pattern URL_ACCOUNT =
      Pattern.compile("^\\s*(?:\\w+://(?:[^/@]*@)?|\\\\\\\\)?([\\w-]+)\\.");
  private static final Pattern UNC_SHARE = Pattern.compile("^\\\\\\\\[^\\\\]+\\\\([^\\\\]+)");
  private static final Set<String> SQL_TYPES =
      Set.of("azuresqldatabase", "azuresqldw", "azuresqlmi", "sqlserver", "amazonrdsforsqlserver");

  private DefaultBindings() {}

  public static boolean isSql(String type) {
    return SQL_TYPES.contains(type.toLowerCase(Locale.ROOT));
  }

  /** The kind of database that a SQL linked service leads to. */
  public static Database.Kind kindOf(String type, Settings settings) {
    String host =
        SecretFields.written(settings, "server")
            .or(
                () ->
                    connectionValue(
                        settings, "Data Source", "Server", "Address", "Addr", "Network Address"))
            .orElse("")
            .toLowerCase(Locale.ROOT);
    if (host.contains("-ondemand")) {
      return Database.Kind.SERVERLESS;
    }
    boolean isSynapse = type.equalsIgnoreCase("AzureSqlDW") || host.contains(".sql.azuresynapse.");
    return isSynapse ? Database.Kind.DEDICATED : Database.Kind.SQLDB;
  }

  /** A store whose name is hidden in a secret takes the name of the service. */
  public static Binding of(String service, String type, Settings settings) {
    if (isSql(type)) {
      return new Binding.LocalDatabase(database(settings).orElse(service));
    }
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "azureblobfs",
          "azureblobstorage",
          "azurestorage",
          "azuretablestorage",
          "azurefilestorage",
          "azuredatalakestore" ->
          new Binding.LakeAccount(account(settings).orElse(service));

      case "fileserver", "onpremisesfileserver" ->
          SecretFields.written(settings, "host")
              .filter(host -> !host.equals(Settings.PLACEHOLDER))
              .<Binding>map(Binding.HostPath::new)
              .orElseGet(() -> new Binding.LakeAccount(service));
      default -> new Binding.None();
    };
  }

  static Optional<String> accountOfUrl(String url) {
    return firstGroup(URL_ACCOUNT, url).map(account -> account.toLowerCase(Locale.ROOT));
  }

  static Optional<String> fileShare(Settings settings) {
    return settings
        .text("fileShare")
        .or(() -> settings.text("host").flatMap(host -> firstGroup(UNC_SHARE, host)));
  }

  private static Optional<String> account(Settings settings) {
    return Stream.of("url", "serviceEndpoint", "sasUri", "containerUri", "dataLakeStoreUri", "host")
        .flatMap(name -> SecretFields.written(settings, name).stream())
        .flatMap(url -> accountOfUrl(url).stream())
        .findFirst()
        .or(() -> connectionValue(settings, "AccountName"))
        .or(
            () ->
                connectionValue(settings, "BlobEndpoint", "FileEndpoint", "TableEndpoint")
                    .flatMap(DefaultBindings::accountOfUrl));
  }

  /** The database that a linked service names in plain text. */
  public static Optional<String> database(Settings settings) {
    return SecretFields.written(settings, "database")
        .or(() -> connectionValue(settings, "Initial Catalog", "Database"));
  }

  private static Optional<String> connectionValue(Settings settings, String... names) {
    return SecretFields.written(settings, "connectionString")
        .flatMap(text -> new ConnectionPairs(text).get(names));
  }

  private static Optional<String> firstGroup(Pattern pattern, String text) {
    Matcher match = pattern.matcher(text);
    return match.find() ? Optional.of(match.group(1).strip()) : Optional.empty();
  }
}
