package org.dormer.proxy.gateway;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Handler;
import org.jspecify.annotations.Nullable;

/** Makes the handler for each client, and holds what they share. */
public final class Gateway implements Function<Client, Handler> {
  private final Database database;
  private final Map<String, Account> accounts;
  private final AtomicInteger lastId = new AtomicInteger();
  private final Map<Long, GatewayHandler> handlers = new ConcurrentHashMap<>();

  public Gateway(Database database, List<Account> accounts) {
    this.database = database;
    this.accounts = accounts.stream().collect(Collectors.toMap(Account::name, account -> account));
  }

  @Override
  public Handler apply(Client client) {
    long id = Integer.toUnsignedLong(lastId.incrementAndGet());
    GatewayHandler handler = new GatewayHandler(this, client, id);
    handlers.put(id, handler);
    return handler;
  }

  Database database() {
    return database;
  }

  Account account(String name) {
    return accounts.getOrDefault(name, Account.NOBODY);
  }

  @Nullable GatewayHandler find(long id) {
    return handlers.get(id);
  }

  void forget(long id) {
    handlers.remove(id);
  }
}
