package org.dormer.proxy.monitor;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/**
 * Serves {@code /health} and {@code /metrics}. Health leaves the backend out: a restart of the
 * proxy would not mend it, and probes that never log in can make MySQL block the proxy's host.
 */
public final class Monitor implements AutoCloseable {
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  static {
    // The JDK's server has no other way to bound what slow or idle callers hold.
    System.setProperty("sun.net.httpserver.maxReqTime", "5");
    System.setProperty("sun.net.httpserver.maxRspTime", "10");
    System.setProperty("jdk.httpserver.maxConnections", "100");
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public Monitor(InetSocketAddress address, Metrics metrics, BooleanSupplier draining)
      throws IOException {
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new IOException("Cannot monitor on " + address + ": " + e.getMessage(), e);
    }
    server.createContext("/", exchange -> answer(exchange, metrics, draining.getAsBoolean()));
    server.setExecutor(threads);
    server.start();
  }

  private static void answer(HttpExchange exchange, Metrics metrics, boolean draining)
      throws IOException {
    switch (exchange.getRequestURI().getPath()) {
      case "/health" ->
          send(exchange, draining ? HTTP_UNAVAILABLE : HTTP_OK, draining ? "draining\n" : "ok\n");
      case "/metrics" -> send(exchange, HTTP_OK, metrics.scrape());
      default -> send(exchange, HTTP_NOT_FOUND, "Ask for /health or /metrics.\n");
    }
  }

  private static void send(HttpExchange exchange, int status, String text) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", PROMETHEUS_TEXT);
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
