package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpPipeline;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.Context;
import dev.tarn.core.text.UrlText;
import dev.tarn.server.storage.XmlElement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Seeded Blob requests to one server. Ids and times, which are its own, are left out of answers.
 */
final class BlobSequence {
  /** The past is the kinds of the changes to the blob so far; "gone" is a delete of it. */
  record Step(String kind, String past, String request, int status, String code, String rest) {
    String answer() {
      return status + " " + code + " " + rest;
    }
  }

  private static final List<String> NAMES =
      List.of("a.txt", "a/b", "a/c/d", "a-b", "z y+é%", "log/1", "log/2");
  private static final List<String> LEASES =
      List.of("11111111-1111-1111-1111-111111111111", "22222222-2222-2222-2222-222222222222");
  private static final Set<String> HEADERS =
      Set.of(
          "content-language",
          "content-range",
          "x-ms-blob-type",
          "x-ms-lease-state",
          "x-ms-lease-status",
          "x-ms-lease-duration",
          "x-ms-blob-append-offset",
          "x-ms-blob-committed-block-count",
          "x-ms-copy-status");
  private static final Set<String> ELEMENTS =
      Set.of(
          "Name", "Size", "Key", "Value", "Content-Length", "Content-Type", "BlobType", "m", "n");

  private final HttpPipeline http;
  private final String account;
  private final Random random;
  private final String container;
  private final Map<String, String> etags = new HashMap<>();
  private final Map<String, String> snapshots = new HashMap<>();
  private final Map<String, String> headers = new LinkedHashMap<>();
  private final Map<String, String> pasts = new HashMap<>();
  private String name = "";
  private String nextMarker = "";

  BlobSequence(HttpPipeline http, String account, long seed) {
    this.http = http;
    this.account = account;
    this.random = new Random(seed);
    this.container = "seed" + seed;
  }

  Step begin() {
    return send("create container", "PUT", "?restype=container", "");
  }

  /** Removes the blob of the last step, whatever its state, so that two servers agree again. */
  void startAfresh() {
    headers.clear();
    with("x-ms-lease-action", "break")
        .with("x-ms-lease-break-period", "0")
        .blob("lease break", "PUT", "?comp=lease", "");
    headers.clear();
    with("x-ms-delete-snapshots", "include").blob("delete", "DELETE", "", "");
    headers.clear();
    follow("delete");
    snapshots.remove(name);
    etags.remove(name);
  }

  Step next() {
    headers.clear();
    name = pick(NAMES);
    boolean isLog = name.startsWith("log");
    // Azure does not document how other operations see a blob that has only uncommitted blocks.
    boolean unborn = pasts.getOrDefault(name, "").matches("(.*gone;)?(put block;|delete;)+");
    return switch (unborn ? 9 + random.nextInt(5) : random.nextInt(22)) {
      case 0, 1, 2 -> put(isLog);
      case 3, 4 -> read();
      case 5 -> conditional().blob("properties", "HEAD", "", "");
      case 6 -> leased().meta().blob("set metadata", "PUT", "?comp=metadata", "");
      case 7 ->
          leased()
              .with("x-ms-blob-content-language", word())
              .with("x-ms-blob-content-type", "text/" + word())
              .blob("set properties", "PUT", "?comp=properties", "");
      case 8 -> delete();
      case 9, 10, 11 ->
          isLog
              ? leased()
                  .sometimes("x-ms-blob-condition-appendpos", "0")
                  .blob("append", "PUT", "?comp=appendblock", word())
              : leased()
                  .blob(
                      "put block", "PUT", "?comp=block&blockid=" + UrlText.escape(block()), word());
      case 12 -> isLog ? read() : commit();
      case 13 ->
          isLog ? read() : blob("block list", "GET", "?comp=blocklist&blocklisttype=all", "");
      case 14, 15 -> lease();
      case 16 -> blob("snapshot", "PUT", "?comp=snapshot", "");
      case 17 ->
          snapshots.containsKey(name)
              ? blob("read snapshot", "GET", "?snapshot=" + snapshots.get(name), "")
              : blob("get tags", "GET", "?comp=tags", "");
      case 18 ->
          leased()
              .blob(
                  "set tags",
                  "PUT",
                  "?comp=tags",
                  "<Tags><TagSet><Tag><Key>k</Key><Value>"
                      + word()
                      + "</Value></Tag></TagSet></Tags>");
      case 19 -> copy(isLog);
      case 20 -> containerCall();
      default -> list();
    };
  }

  private Step put(boolean isLog) {
    leased().meta().conditional().with("x-ms-blob-content-type", "text/" + word());
    return with("x-ms-blob-type", isLog ? "AppendBlob" : "BlockBlob")
        .blob("put", "PUT", "", isLog ? "" : word() + word());
  }

  private Step read() {
    int first = random.nextInt(4);
    if (random.nextBoolean()) {
      with(
          "x-ms-range",
          "bytes=" + first + "-" + (random.nextBoolean() ? "" : first + random.nextInt(30)));
    }
    return conditional().blob("read", "GET", "", "");
  }

  private Step delete() {
    if (random.nextBoolean()) {
      with("x-ms-delete-snapshots", pick(List.of("include", "include", "only")));
    }
    return leased().blob("delete", "DELETE", "", "");
  }

  private Step commit() {
    StringBuilder xml = new StringBuilder("<BlockList>");
    for (int i = random.nextInt(2); i >= 0; i--) {
      xml.append("<Latest>").append(block()).append("</Latest>");
    }
    return leased().meta().blob("commit", "PUT", "?comp=blocklist", xml + "</BlockList>");
  }

  private Step lease() {
    String action = pick(List.of("acquire", "renew", "change", "release", "release", "break"));
    with("x-ms-lease-action", action);
    if (action.equals("acquire")) {
      with("x-ms-lease-duration", "-1");
    } else if (action.equals("break")) {
      with("x-ms-lease-break-period", "0");
    } else {
      with("x-ms-lease-id", pick(LEASES));
    }
    if (action.equals("acquire") || action.equals("change")) {
      with("x-ms-proposed-lease-id", pick(LEASES));
    }
    return blob("lease " + action, "PUT", "?comp=lease", "");
  }

  private Step copy(boolean isLog) {
    String source =
        pick(
            NAMES.stream()
                .filter(other -> other.startsWith("log") == isLog && !other.equals(name))
                .toList());
    return with("x-ms-copy-source", account + "/" + container + path(source))
        .leased()
        .blob("copy", "PUT", "", "");
  }

  private Step containerCall() {
    return switch (random.nextInt(3)) {
      case 0 -> begin();
      case 1 ->
          meta().send("set container metadata", "PUT", "?restype=container&comp=metadata", "");
      default -> send("container properties", "GET", "?restype=container", "");
    };
  }

  /** Pages may end in different places, so the answer is what all of them hold. */
  private Step list() {
    String query =
        "?restype=container&comp=list&include=metadata&prefix=%s&maxresults=%d%s"
            .formatted(
                pick(List.of("", "a", "a/", "log/", "q")),
                1 + random.nextInt(5),
                pick(List.of("", "&delimiter=/")));
    List<String> items = new ArrayList<>();
    nextMarker = "";
    do {
      Step page =
          send(
              "list",
              "GET",
              query + (nextMarker.isEmpty() ? "" : "&marker=" + UrlText.escape(nextMarker)),
              "");
      items.addAll(page.rest.lines().skip(1).toList());
    } while (!nextMarker.isEmpty());
    return new Step("list", "", query, 200, "", items.stream().sorted().toList().toString());
  }

  private Step blob(String kind, String method, String query, String body) {
    return send(kind, method, path(name) + query, body);
  }

  private static String path(String blob) {
    return "/" + UrlText.escape(blob).replace("%2F", "/");
  }

  private Step send(String kind, String method, String target, String body) {
    HttpRequest request =
        new HttpRequest(HttpMethod.valueOf(method), account + "/" + container + target);
    request.setHeader(HttpHeaderName.fromString("x-ms-version"), "2025-01-05");
    headers.forEach((key, value) -> request.setHeader(HttpHeaderName.fromString(key), value));
    request.setHeader(HttpHeaderName.CONTENT_LENGTH, "0");
    if (method.equals("PUT")) {
      request.setBody(body.getBytes(UTF_8));
    }
    try (HttpResponse response = http.sendSync(request, Context.NONE)) {
      Map<String, String> all = new TreeMap<>();
      response
          .getHeaders()
          .forEach(header -> all.put(header.getName().toLowerCase(Locale.ROOT), header.getValue()));
      byte[] bytes =
          response.getBodyAsBinaryData() == null
              ? new byte[0]
              : response.getBodyAsBinaryData().toBytes();
      boolean failed = response.getStatusCode() >= 300;
      if (!failed && kind.matches("put|commit|append|copy|set metadata|set properties")) {
        etags.put(name, all.get("etag"));
      }
      if (all.containsKey("x-ms-snapshot")) {
        snapshots.put(name, all.get("x-ms-snapshot"));
      }
      String past = pasts.getOrDefault(name, "");
      if (!failed && !target.startsWith("?") && method.matches("PUT|DELETE")) {
        follow(kind);
      }
      return new Step(
          kind,
          past,
          method + " " + target + " " + headers + " " + body,
          response.getStatusCode(),
          all.getOrDefault("x-ms-error-code", ""),
          failed ? "" : described(kind, all, bytes));
    }
  }

  private void follow(String kind) {
    boolean gone = kind.equals("delete") && !headers.containsValue("only");
    pasts.merge(name, gone ? "gone;" : kind + ";", String::concat);
  }

  private String described(String kind, Map<String, String> all, byte[] body) {
    boolean whole = kind.equals("properties") || kind.equals("read");
    all.keySet()
        .removeIf(
            header ->
                !(header.startsWith("x-ms-meta-")
                    || (HEADERS.contains(header)
                        && !(kind.equals("read snapshot") && header.contains("lease")))
                    || (whole && header.matches("content-(length|type)"))));
    return all
        + switch (kind) {
          case "list" -> {
            XmlElement page = XmlElement.parse(body, "EnumerationResults");
            nextMarker = page.textOf("NextMarker").orElse("");
            yield page.child("Blobs").orElseThrow().children().stream()
                .map(item -> "\n" + leaves(item))
                .collect(Collectors.joining());
          }
          case "block list" ->
              XmlElement.parse(body, "BlockList").children().stream()
                  .flatMap(
                      list -> list.children().stream().map(block -> list.name() + leaves(block)))
                  .sorted()
                  .toList()
                  .toString();
          case "get tags" -> leaves(XmlElement.parse(body, "Tags")).toString();
          default -> new String(body, UTF_8);
        };
  }

  private static List<String> leaves(XmlElement element) {
    return ELEMENTS.contains(element.name())
        ? List.of(element.name() + "=" + element.text())
        : element.children().stream().flatMap(child -> leaves(child).stream()).sorted().toList();
  }

  private BlobSequence conditional() {
    String etag = random.nextBoolean() ? etags.getOrDefault(name, "\"0x1\"") : "\"0x1\"";
    return switch (random.nextInt(10)) {
      case 0 -> with("If-Match", etag);
      case 1 -> with("If-None-Match", etag);
      case 2 -> with("If-None-Match", "*");
      case 3 -> with("If-Unmodified-Since", "Sat, 01 Jan 2000 00:00:00 GMT");
      case 4 -> with("If-Modified-Since", "Sat, 01 Jan 2000 00:00:00 GMT");
      default -> this;
    };
  }

  private BlobSequence leased() {
    return sometimes("x-ms-lease-id", pick(LEASES));
  }

  private BlobSequence meta() {
    return with("x-ms-meta-" + pick(List.of("m", "n")), word());
  }

  private BlobSequence sometimes(String header, String value) {
    return random.nextInt(5) == 0 ? with(header, value) : this;
  }

  private BlobSequence with(String header, String value) {
    headers.put(header, value);
    return this;
  }

  private String block() {
    return Base64.getEncoder().encodeToString(("block" + random.nextInt(2)).getBytes(UTF_8));
  }

  private String word() {
    return "w" + random.nextInt(1000);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
