package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.config.Binding;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.lake.blob.AccountSettings;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.factory.Factory;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;

/** The {@code storage} part of {@code tarn connect}. Accounts come and go while a server runs. */
record StorageAccounts(Wiring wiring) {
  /** Those in the lake, in {@code tarn.yaml} and in linked services, and those asked for. */
  ObjectNode describe(JsonNode endpoints, List<String> wanted) {
    SortedSet<String> names = new TreeSet<>(wiring.lake().accounts());
    names.addAll(AccountSettings.of(wiring.config()).keySet());
    names.addAll(ofLinkedServices());
    for (String name : wanted) {
      if (!name.matches("[a-z0-9]{3,24}")) {
        throw TarnException.configuration(
            "An account's name has 3 to 24 small letters and digits.");
      }
      names.add(name);
    }
    ObjectNode accounts = Json.object();
    StorageWiring storage = new StorageWiring(wiring);
    names.forEach(name -> accounts.set(name, account(name, storage.key(name), endpoints)));
    return accounts;
  }

  private static ObjectNode account(String name, String key, JsonNode endpoints) {
    String path = "/" + UrlText.escape(name);
    String blob = endpoints.path("blob").asText() + path;
    return Json.object()
        .put(
            "connectionString",
            "DefaultEndpointsProtocol=%s;AccountName=%s;AccountKey=%s;BlobEndpoint=%s;QueueEndpoint=%s;TableEndpoint=%s"
                .formatted(
                    blob.substring(0, blob.indexOf(':')),
                    name,
                    key,
                    blob,
                    endpoints.path("queue").asText() + path,
                    endpoints.path("table").asText() + path))
        .put("url", blob)
        .put("key", key);
  }

  private List<String> ofLinkedServices() {
    try {
      Factory factory = wiring.workspace().factory();
      return wiring.services(factory).datasets().plainLinkedServices().stream()
          .map(LinkedService::binding)
          .filter(Binding.LakeAccount.class::isInstance)
          .map(local -> ((Binding.LakeAccount) local).account().toLowerCase(Locale.ROOT))
          .toList();
    } catch (TarnException noSoleFactory) {
      return List.of();
    }
  }
}
