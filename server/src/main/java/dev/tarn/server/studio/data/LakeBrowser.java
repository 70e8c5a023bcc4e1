package dev.tarn.server.studio.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.access.Role;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.StagedWrite;
import dev.tarn.lake.access.DataRole.Right;
import dev.tarn.lake.blob.BlobContent;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.PastBlob;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.delta.DeltaScan;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.lake.format.KnownFormats;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.inspect.ColumnProfile;
import dev.tarn.lake.inspect.LakeFile;
import dev.tarn.lake.inspect.LakeTables;
import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.server.http.ApiException;
import dev.tarn.server.http.ApiReply;
import dev.tarn.server.studio.Call;
import dev.tarn.server.studio.Lines;
import dev.tarn.server.studio.ResultLines;
import dev.tarn.server.studio.Route;
import dev.tarn.server.studio.StudioHost;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists, reads and uploads the lake's files, under the caller's data roles and ACLs. */
public record LakeBrowser(StudioHost host) {
  private static final int ROWS = 1000;
  private static final int MOST_LISTED = 50_000;
  private static final int TEXT_BYTES = 64 << 10;

  public List<Route> routes() {
    return List.of(
        Route.get("lake/list", Role.CONTRIBUTOR, this::list),
        Route.get("lake/text", Role.CONTRIBUTOR, this::text),
        Route.get("lake/history", Role.CONTRIBUTOR, this::history),
        Route.get("lake/versions", Role.CONTRIBUTOR, this::versions),
        new Route("GET", "lake/rows", Role.CONTRIBUTOR, call -> read(call, false)),
        new Route("GET", "lake/profile", Role.CONTRIBUTOR, call -> read(call, true)),
        new Route("GET", "lake/file", Role.CONTRIBUTOR, this::download),
        new Route("PUT", "lake/file", Role.CONTRIBUTOR, this::upload));
  }

  /** An Owner is not limited, as in SQL. */
  private Lake lake(Call call) {
    return call.has(Role.OWNER) ? host.lake() : host.lake().actingAs(call.caller());
  }

  private LakePath path(Call call) {
    String[] parts = call.require("path").split("/", 2);
    return lake(call).account(parts[0]).resolve(parts.length == 2 ? parts[1] : "");
  }

  private boolean maySee(LakePath container) {
    try {
      return host.lake().stat(container).isPresent();
    } catch (StorageException refused) {
      return false;
    }
  }

  private LakeEntry found(LakePath path, Call call) {
    return host.lake()
        .stat(path)
        .orElseThrow(
            () -> ApiException.notFound("There is nothing at " + call.require("path") + "."));
  }

  private LakeEntry file(Call call) {
    return Optional.of(found(path(call), call))
        .filter(it -> !it.isFolder())
        .orElseThrow(() -> ApiException.badRequest("That is a folder."));
  }

  private JsonNode list(Call call) {
    ObjectNode json = Json.object().put("isFolder", true).put("isDelta", false);
    ArrayNode entries = json.putArray("entries");
    if (call.text("path").isEmpty()) {
      host.lake()
          .accounts()
          .forEach(name -> entries.addObject().put("name", name).put("isFolder", true));
      return json.put("total", entries.size());
    }
    LakePath path = path(call);
    // Someone whose rights begin at a container must still find the way there.
    LakeEntry top =
        found(
            path.isAccount() ? host.lake().account(call.require("path").split("/", 2)[0]) : path,
            call);
    List<LakeEntry> all = top.isFolder() ? host.lake().list(top.path()) : List.of();
    if (path.isAccount()) {
      all = all.stream().filter(it -> maySee(path.resolve(it.path().name()))).toList();
    }
    all.stream().limit(MOST_LISTED).map(LakeBrowser::describe).forEach(entries::add);
    return json.put("total", all.size())
        .put("isDelta", all.stream().anyMatch(it -> it.path().name().equals("_delta_log")))
        .setAll(describe(top));
  }

  private static ObjectNode describe(LakeEntry entry) {
    return Json.object()
        .put("name", entry.path().name())
        .put("isFolder", entry.isFolder())
        .put("size", entry.size())
        .put("modified", entry.modified().toEpochMilli());
  }

  private ApiReply read(Call call, boolean profile) {
    LakePath path = path(call);
    Optional<Long> version =
        call.text("version").filter(text -> text.matches("\\d{1,18}")).map(Long::valueOf);
    Optional<FileFormat> format = KnownFormats.stated(call.text("delimiter"), Optional.empty());
    ScanOptions whole = ScanOptions.DEFAULT.withFineTimes();
    return Lines.of(
        host.redactor(),
        lines -> {
          try (Scratch scratch = host.lake().scratch()) {
            FormatContext formats = host.formats(scratch, lines.cancellation());
            DeltaLog log = new DeltaLog(lake(call), path, host.clock());
            Plan plan =
                version
                    .map(number -> new DeltaScan(log, log.at(number)).rows())
                    .orElseGet(
                        () ->
                            new LakeTables(lake(call), host.clock(), formats)
                                .read(path, format, profile ? whole : whole.limitedTo(ROWS + 1)));
            if (profile) {
              ResultLines.send(ColumnProfile.of(plan, formats), lines);
              return;
            }
            List<List<@Nullable Object>> rows = formats.rows(plan.limit(ROWS + 1)).toList();
            List<Column> columns =
                plan.outputs().stream().map(it -> new Column(it.name(), it.type())).toList();
            boolean hasMore = rows.size() > ROWS;
            ResultLines.send(
                columns, hasMore ? rows.subList(0, ROWS) : rows, hasMore ? -1 : rows.size(), lines);
          }
        });
  }

  private JsonNode text(Call call) {
    try (InputStream in = new LakeFile(file(call)).open()) {
      return Json.object()
          .put("text", new String(in.readNBytes(TEXT_BYTES), UTF_8))
          .put("isCut", in.read() >= 0);
    } catch (IOException e) {
      throw TarnException.io("read " + path(call), e);
    }
  }

  private JsonNode history(Call call) {
    ArrayNode versions = Json.array();
    for (DeltaLog.Entry entry : new DeltaLog(lake(call), path(call), host.clock()).entries()) {
      JsonNode info = entry.info();
      versions
          .insertObject(0)
          .put("version", Long.toString(entry.version()))
          .put("time", entry.time().toEpochMilli())
          .put("operation", info.path("operation").asText())
          .put(
              "detail",
              info.path("operationMetrics")
                  .propertyStream()
                  .map(it -> it.getKey() + "=" + it.getValue().asText())
                  .collect(Collectors.joining(" ")));
    }
    return versions;
  }

  /** ACLs do not open the past, so it needs a role. */
  private List<PastBlob> past(Call call) {
    Optional<BlobPath> blob = host.lake().blobPath(path(call));
    if (blob.isPresent() && !call.has(Role.OWNER)) {
      host.lake()
          .access()
          .rightsOf(call.caller())
          .require(Right.BLOB_READ, blob.get().account(), blob.get().container());
    }
    return blob.map(host.lake().blobs().history()::of).orElse(List.of());
  }

  private JsonNode versions(Call call) {
    ArrayNode versions = Json.array();
    for (PastBlob past : past(call)) {
      versions
          .insertObject(0)
          .put("version", past.id())
          .put("time", past.time().toEpochMilli())
          .put("operation", past.kind().name().toLowerCase(Locale.ROOT))
          .put("detail", past.blob().size() + " bytes");
    }
    return versions;
  }

  private ApiReply downloadVersion(Call call, String version) {
    PastBlob past =
        past(call).stream()
            .filter(it -> it.id().equals(version))
            .findFirst()
            .orElseThrow(() -> ApiException.notFound("That version is no longer kept."));
    BlobContent content =
        host.lake()
            .blobs()
            .history()
            .open(past.blob().path(), new PastBlob.Id(past.kind(), past.time()));
    return attachment(
        out -> {
          try (content) {
            content.stream(0, content.blob().size()).transferTo(out);
          }
        });
  }

  private ApiReply download(Call call) {
    Optional<String> version = call.text("version");
    if (version.isPresent()) {
      return downloadVersion(call, version.get());
    }
    Path local = file(call).local();
    return attachment(out -> Files.copy(local, out));
  }

  private static ApiReply attachment(ApiReply.Content content) {
    return ApiReply.streamed("application/octet-stream", content)
        .withHeader("Content-Disposition", "attachment");
  }

  private ApiReply upload(Call call) {
    LakePath target = path(call);
    if (target.parent().isAccount()) {
      throw ApiException.badRequest("A file goes in a container: ACCOUNT/CONTAINER/PATH.");
    }
    try (StagedWrite write = host.lake().stage()) {
      Files.copy(call.request().body(), write.add(target));
      if (call.request().flag("replace")) {
        write.publish();
      } else if (!write.publishIfAbsent()) {
        throw new ApiException(409, "Conflict", target + " is already there.");
      }
    } catch (IOException e) {
      throw TarnException.io("upload " + target, e);
    }
    return ApiReply.ok(Json.object());
  }
}
