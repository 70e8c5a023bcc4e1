package dev.tarn.server.storage.auth;

import dev.tarn.core.text.UrlText;
import dev.tarn.server.storage.StorageRequest;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The fields of a shared access signature, by their names in a URL, and how they are signed. */
public record Sas(Map<String, String> fields) {
  static final String OLDEST_VERSION = "2015-04-05";
  private static final String WITH_RESOURCE = "2018-11-09";
  private static final String WITH_SCOPE = "2020-12-06";

  static Sas of(StorageRequest request) {
    Map<String, String> fields = new LinkedHashMap<>();
    request.parameters().forEach((name, values) -> fields.put(name, values.get(0)));
    return new Sas(fields);
  }

  /** The query of an account SAS. */
  public String signedForAccount(String account, String key) {
    return signed(key, accountString(account));
  }

  /** The query of a service SAS, for a resource such as {@code /blob/ACCOUNT/CONTAINER/PATH}. */
  public String signedFor(String resource, String key) {
    return signed(key, serviceString(resource));
  }

  private String signed(String key, String text) {
    Map<String, String> all = new LinkedHashMap<>(fields);
    all.put("sig", Hmac.sign(key, text));
    return all.entrySet().stream()
        .map(field -> field.getKey() + "=" + UrlText.escape(field.getValue()))
        .collect(Collectors.joining("&"));
  }

  String get(String name) {
    return fields.getOrDefault(name, "");
  }

  Optional<String> find(String name) {
    return Optional.of(get(name)).filter(value -> !value.isEmpty());
  }

  boolean isForAccount() {
    return find("ss").isPresent();
  }

  boolean isDelegated() {
    return !isForAccount() && find("skoid").isPresent();
  }

  boolean since(String version) {
    return get("sv").compareTo(version) >= 0;
  }

  /** Reads one of the forms of ISO 8601 that Azure takes. */
  static Optional<Instant> time(String text) {
    try {
      return Optional.of(
          text.contains("T")
              ? OffsetDateTime.parse(text).toInstant()
              : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  String accountString(String account) {
    List<String> lines = new ArrayList<>(List.of(account));
    add(lines, "sp ss srt st se sip spr sv");
    addSince(WITH_SCOPE, lines, "ses");
    return String.join("\n", lines) + "\n";
  }

  String serviceString(String resource) {
    List<String> lines = new ArrayList<>();
    add(lines, "sp st se");
    lines.add(resource);
    if (isDelegated()) {
      add(lines, "skoid sktid skt ske sks skv");
      addSince("2020-02-10", lines, "saoid suoid scid");
      addSince("2025-07-05", lines, "skdutid sduoid");
    } else {
      add(lines, "si");
    }
    add(lines, "sip spr sv");
    if (resource.startsWith("/table/")) {
      add(lines, "spk srk epk erk");
    } else if (resource.startsWith("/blob/")) {
      addBlobFields(lines);
    }
    return String.join("\n", lines);
  }

  private void addBlobFields(List<String> lines) {
    if (since(WITH_RESOURCE)) {
      lines.add(get("sr"));
      lines.add(
          switch (get("sr")) {
            case "bs" -> get("snapshot");
            case "bv" -> get("versionid");
            default -> "";
          });
    }
    addSince(WITH_SCOPE, lines, "ses");
    if (isDelegated()) {
      addSince("2026-04-06", lines, "srh srq");
    }
    add(lines, "rscc rscd rsce rscl rsct");
  }

  private void addSince(String version, List<String> lines, String names) {
    if (since(version)) {
      add(lines, names);
    }
  }

  private void add(List<String> lines, String names) {
    Arrays.stream(names.split(" ")).map(this::get).forEach(lines::add);
  }

  @Override
  public String toString() {
    return "a shared access signature";
  }
}
