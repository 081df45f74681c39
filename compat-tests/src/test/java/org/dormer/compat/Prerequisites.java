package org.dormer.compat;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Skips a test that finds a server or a client missing, even if it finds that out on another thread
 * or under an {@code assertThatThrownBy}, which catches JUnit's abort like any other exception.
 *
 * <p>JUnit applies this to every test, as a service. With {@code -Dskipped.list=FILE} it adds those
 * that it skips to that file, in the form of Surefire's {@code includesFile}.
 */
public final class Prerequisites implements InvocationInterceptor, AfterAllCallback {
  /** Tests run one at a time, so this belongs to the current one. */
  private static final AtomicReference<String> MISSING = new AtomicReference<>();

  /** Skips the calling test. In CI it fails instead. */
  public static void missing(String reason) {
    MISSING.set(reason);
    end(reason);
  }

  private static void end(String reason) {
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      fail(reason);
    }
    abort(reason);
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<Void> code, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    watch(code, context);
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> code, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    watch(code, context);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> code, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    watch(code, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> code, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    watch(code, context);
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> code, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    watch(code, context.getParent().orElseThrow());
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    listStrays(context);
  }

  private static void watch(Invocation<Void> code, ExtensionContext context) throws Throwable {
    listStrays(context);
    try {
      code.proceed();
    } catch (Throwable e) {
      if (MISSING.get() == null) {
        throw e;
      }
    }
    String reason = MISSING.getAndSet(null);
    if (reason != null) {
      list(context, context.getTestMethod().map(method -> "#" + method.getName()).orElse(""));
      end(reason);
    }
  }

  /** What was missed between tests, as by a source of arguments, counts for the whole class. */
  private static void listStrays(ExtensionContext context) throws IOException {
    if (MISSING.getAndSet(null) != null) {
      list(context, "");
    }
  }

  private static void list(ExtensionContext context, String method) throws IOException {
    String file = System.getProperty("skipped.list");
    if (file != null) {
      Class<?> type = context.getRequiredTestClass();
      // Surefire finds a nested class only through the one around it.
      String outer = type.isMemberClass() ? type.getNestHost().getName() + "\n" : "";
      Files.writeString(Path.of(file), outer + type.getName() + method + "\n", CREATE, APPEND);
    }
  }
}
