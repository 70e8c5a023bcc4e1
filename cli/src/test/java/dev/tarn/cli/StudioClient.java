package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.engine.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Calls Studio's API as its web app does. */
record StudioClient(TestServer server, String key) {
  static Shell cabs(Path workspace) throws IOException {
    return new Shell(Folders.copyOfCabs(workspace));
  }

  static void commitAll(Path workspace, OutsidePrograms programs) throws Exception {
    for (String line :
        List.of(
            "init -b main",
            "config user.name tarn",
            "config user.email tarn@example.org",
            "config commit.gpgsign false",
            "add .",
            "commit -m Start")) {
      programs.run(
          Map.of(),
          Stream.concat(Stream.of("git", "-C", workspace.toString()), Stream.of(line.split(" ")))
              .toArray(String[]::new));
    }
  }

  static StudioClient owner(TestServer server) throws Exception {
    return signedIn(server, server.token());
  }

  static StudioClient signedIn(TestServer server, String token) throws Exception {
    TestServer.Answer answer =
        new StudioClient(server, "none").post("sign-in", Json.object().put("password", token));
    return new StudioClient(server, answer.json().required("key").asText());
  }

  TestServer.Answer send(String method, String path, String body) throws Exception {
    return server.send(method, "/studio/api/" + path, body, "Authorization", "Bearer " + key);
  }

  TestServer.Answer get(String path) throws Exception {
    return send("GET", path, "");
  }

  TestServer.Answer post(String path, JsonNode body) throws Exception {
    return send("POST", path, Json.write(body));
  }

  String sql(String database, String text) throws Exception {
    return post("sql/run", Json.object().put("database", database).put("text", text)).body();
  }
}
