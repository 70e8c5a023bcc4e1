package dev.tarn.notebooks.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.document.Json;
import dev.tarn.notebooks.job.Job;
import dev.tarn.notebooks.job.Wire;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A Spark process. It takes jobs on its standard input, one at a time, and ends when that closes.
 */
public final class DriverMain {
  private DriverMain() {}

  public static void main(String[] arguments) throws InterruptedException {
    Host host = new Host(new FileOutputStream(FileDescriptor.out));
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.setIn(InputStream.nullInputStream());
    System.setOut(new PrintStream(new WholeLines(Display::printForThread), true, UTF_8));
    System.setErr(new PrintStream(new WholeLines(host::log), true, UTF_8));
    BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    Daemons.start("requests", () -> listen(requests, host, jobs));
    while (true) {
      host.send(Wire.ENDING, JobRun.run(jobs.take(), host));
    }
  }

  private static void listen(BufferedReader requests, Host host, BlockingQueue<Job> jobs) {
    try {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        JsonNode message = Json.parse(line);
        if (message.has(Wire.JOB)) {
          jobs.add(Wire.read(message.get(Wire.JOB), Job.class));
        } else {
          host.answered(Wire.read(message.get(Wire.ANSWER), Wire.Answer.class));
        }
      }
    } catch (IOException | RuntimeException e) {
      host.log(e.toString());
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(0);
    }
  }
}
