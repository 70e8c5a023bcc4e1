package dev.tarn.pipelines.connector;

import dev.tarn.connectors.jdbc.JdbcAddress;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.DefaultBindings;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns the definition of a database's linked service into what its JDBC driver takes. */
final class LiveDatabase {
  private static final Pattern SQL_SERVER =
      Pattern.compile("(?i)(?:tcp:)?([^\\\\,]+)(?:\\\\([^,]+))?(?:,\\s*(\\d+))?");
  private static final List<String> POSTGRES_TLS =
      List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
  private static final List<String> MYSQL_TLS =
      List.of("disabled", "preferred", "required", "verify-ca", "verify-identity");

  private final LinkedService service;
  private final Services services;
  private final ConnectionString settings;
  private final Map<String, String> properties = new HashMap<>();
  private Optional<ClientCredentials> principal = Optional.empty();

  LiveDatabase(LinkedService service, Services services) {
    this.service = service;
    this.services = services;
    this.settings = new ConnectionString(service, services);
  }

  /** Who must get a token before each connection; known once the address is. */
  Optional<ClientCredentials> principal() {
    return principal;
  }

  JdbcAddress address() {
    String type = service.type().toLowerCase(Locale.ROOT);
    String url;
    if (DefaultBindings.isSql(type)) {
      url = sqlServer();
    } else if (type.contains("postgresql")) {
      url = postgres();
    } else if (type.contains("mysql") || type.contains("mariadb")) {
      url = mySql();
    } else if (type.equals("oracle") || type.equals("amazonrdsfororacle")) {
      url = oracle();
    } else if (type.equals("snowflakev2")) {
      url = snowflake();
    } else {
      throw TarnException.configuration(
              "Tarn cannot make a JDBC URL from the linked service '%s' (%s)."
                  .formatted(service.name(), service.type()))
          .at(service.position())
          .withRemedy(
              "In place of 'live', bind it with { jdbc: URL, user: NAME, password: { secret: NAME } }.");
    }
    return new JdbcAddress(service.name(), url, properties);
  }

  private String sqlServer() {
    Matcher server =
        SQL_SERVER.matcher(
            settings
                .require("server", "data source", "address", "addr", "network address")
                .strip());
    if (!server.matches()) {
      throw TarnException.failed("The linked service '" + service.name() + "' has no valid server.")
          .at(service.position());
    }
    properties.put("serverName", server.group(1));
    Optional.ofNullable(server.group(2)).ifPresent(name -> properties.put("instanceName", name));
    Optional.ofNullable(server.group(3)).ifPresent(port -> properties.put("portNumber", port));
    pass("databaseName", "database", "initial catalog");
    pass("hostNameInCertificate", "hostNameInCertificate");
    pass("applicationIntent", "applicationIntent");
    pass("multiSubnetFailover", "multiSubnetFailover");
    pass("loginTimeout", "connectTimeout", "connection timeout");
    String encrypt = settings.get("encrypt").orElse("true").toLowerCase(Locale.ROOT);
    properties.put(
        "encrypt",
        encrypt.equals("strict") ? encrypt : String.valueOf(!encrypt.matches("false|no|optional")));
    properties.put(
        "trustServerCertificate",
        String.valueOf(settings.get("trustServerCertificate").orElse("").matches("(?i)true|yes")));
    if (service.settings().has("alwaysEncryptedSettings")) {
      throw refused("Always Encrypted");
    }
    String kind =
        settings
            .get("authenticationType")
            .orElse(service.settings().has("servicePrincipalId") ? "ServicePrincipal" : "SQL");
    if (kind.equalsIgnoreCase("ServicePrincipal")) {
      principal =
          Optional.of(
              ClientCredentials.ofPrincipal(service, "https://database.windows.net/", services));
    } else if (!kind.matches("(?i)SQL|Windows")) {
      throw refused("The authentication type '" + kind + "'");
    } else {
      signIn();
      if (kind.equalsIgnoreCase("Windows")
          || settings.get("integrated security").orElse("").matches("(?i)true|sspi")) {
        String[] account = Objects.requireNonNull(properties.get("user")).split("\\\\", 2);
        properties.putAll(
            Map.of(
                "integratedSecurity",
                "true",
                "authenticationScheme",
                "NTLM",
                "user",
                account[account.length - 1],
                "domain",
                account.length > 1 ? account[0] : ""));
      }
    }
    return "jdbc:sqlserver://";
  }

  private String postgres() {
    requireBasic();
    // The older connector says EncryptionMethod: 0 for none, 1 for TLS, and 6 for TLS if it is
    // offered.
    String older = settings.get("encryptionMethod").orElse("6");
    boolean validates = settings.get("validateServerCertificate").orElse("0").equals("1");
    String usual =
        older.equals("0")
            ? "disable"
            : validates ? "verify-full" : older.equals("1") ? "require" : "prefer";
    String mode = POSTGRES_TLS.get(tlsMode(POSTGRES_TLS, usual));
    properties.put("sslmode", mode);
    if (mode.startsWith("verify")) {
      properties.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
    pass("currentSchema", "schema");
    pass("timezone", "timezone");
    pass("loginTimeout", "connectionTimeout", "timeout");
    return "jdbc:postgresql://"
        + settings.hostAndPort(settings.require("server", "host"), "5432")
        + "/"
        + UrlText.escape(settings.require("database"));
  }

  private String mySql() {
    requireBasic();
    String mode = MYSQL_TLS.get(tlsMode(MYSQL_TLS, "preferred"));
    if (!mode.equals("preferred")) {
      properties.put("sslMode", mode.replace('-', '_'));
    }
    pass("database", "database");
    return "jdbc:mariadb://"
        + settings.hostAndPort(settings.require("server", "host"), "3306")
        + "/";
  }

  private String oracle() {
    requireBasic();
    if (settings.get("encryptionClient").orElse("").equalsIgnoreCase("required")
        || settings.get("encryptionMethod").orElse("0").equals("1")) {
      properties.put("oracle.net.encryption_client", "REQUIRED");
    }
    if (settings.get("host").isEmpty()) {
      return "jdbc:oracle:thin:@" + settings.require("server");
    }
    String host = settings.hostAndPort(settings.require("host"), "1521");
    return "jdbc:oracle:thin:@"
        + settings
            .get("sid")
            .map(sid -> host + ":" + UrlText.escape(sid))
            .orElseGet(() -> "//" + host + "/" + UrlText.escape(settings.require("serviceName")));
  }

  private String snowflake() {
    requireBasic();
    pass("db", "database");
    List.of("warehouse", "role", "schema").forEach(name -> pass(name, name));
    String host =
        settings
            .get("host")
            .orElseGet(() -> settings.require("accountIdentifier") + ".snowflakecomputing.com");
    return "jdbc:snowflake://" + settings.hostAndPort(host, "443");
  }

  /** A mode is written by its name or by its place among them. */
  private int tlsMode(List<String> modes, String usual) {
    String written = settings.get("sslMode").orElse(usual).replaceAll("[-_]", "");
    return IntStream.range(0, modes.size())
        .filter(
            i ->
                written.equals(String.valueOf(i))
                    || modes.get(i).replace("-", "").equalsIgnoreCase(written))
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid("'" + written + "' is not an sslMode.")
                    .at(service.settings().position("sslMode")));
  }

  private void requireBasic() {
    String kind = settings.get("authenticationType").orElse("Basic");
    if (!kind.equalsIgnoreCase("Basic")) {
      throw refused("The authentication type '" + kind + "'");
    }
    if (settings.get("sslCertificate", "sslCert", "sslKey").isPresent()) {
      throw refused("A client certificate");
    }
    signIn();
  }

  private void signIn() {
    properties.put(
        "user",
        settings
            .get("username", "user", "user id", "uid")
            .orElseGet(
                () -> {
                  if (service.settings().scope().isCheck() && service.settings().has("username")) {
                    return Settings.PLACEHOLDER;
                  }
                  throw refused("A managed identity");
                }));
    properties.put("password", settings.password());
  }

  private void pass(String property, String... names) {
    settings.get(names).ifPresent(value -> properties.put(property, value));
  }

  private TarnException refused(String what) {
    return TarnException.configuration(
            "%s cannot be used with 'live', as the linked service '%s' would."
                .formatted(what, service.name()))
        .at(service.position())
        .withRemedy(
            "Bind it in tarn.yaml with { jdbc: URL, user: NAME, password: { secret: NAME } }.");
  }
}
