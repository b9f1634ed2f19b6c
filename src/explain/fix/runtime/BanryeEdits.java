package banrye;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Runs a program with each of its edits on many inputs, all in this JVM. batch.rs has the protocol. */
public final class BanryeEdits {
    /** The edit that is switched on; 0 is none. */
    public static int edit;

    private static final Stop STOP = new Stop();
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static DataInputStream request;
    private static long stepsLeft;
    private static volatile boolean hasFailed;
    private static volatile boolean hasExited;

    private BanryeEdits() {}

    public static void step() {
        if (--stepsLeft < 0) {
            exit(1);
        }
    }

    /** Stands in for System.exit. */
    public static void exit(int code) {
        hasFailed |= code != 0 && !hasExited;
        hasExited = true;
        throw STOP;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        request = new DataInputStream(new BufferedInputStream(System.in));
        Input[] inputs = new Input[(int) number()];
        for (int place = 0; place < inputs.length; place++) {
            inputs[place] = new Input();
        }
        System.setErr(new PrintStream(new Output(0)));
        try (OutputStream results = new FileOutputStream("banrye-results")) {
            for (long jobs = number(); jobs > 0; jobs--) {
                int place = (int) number();
                int end = (int) number();
                edit = Integer.parseInt(new String(bytes(), StandardCharsets.US_ASCII));
                do {
                    results.write(new Run(arguments[0]).play(inputs[place]));
                } while (!hasFailed && ++place < end);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static long number() throws IOException {
        long number = 0;
        for (int digit = request.readByte(); digit != '\n'; digit = request.readByte()) {
            number = number * 10 + digit - '0';
        }
        return number;
    }

    private static byte[] bytes() throws IOException {
        byte[] bytes = new byte[(int) number()];
        request.readFully(bytes);
        return bytes;
    }

    private static final class Input {
        final long maxSteps = number();
        final long milliseconds = number();
        final long maxOutput = number();
        final byte[] text = bytes();

        Input() throws IOException {}
    }

    private static final class Stop extends Error {
        private static final long serialVersionUID = 1;
    }

    private static final class Output extends ByteArrayOutputStream {
        private final long limit;

        Output(long limit) {
            this.limit = limit;
        }

        @Override
        public synchronized void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (!hasExited && count <= limit) {
                super.write(bytes, start, length);
            }
        }
    }

    /** Loads the program's classes anew, so that their static fields start afresh. */
    private static final class Run extends ClassLoader implements Runnable, Thread.UncaughtExceptionHandler {
        private final String mainClass;

        Run(String mainClass) {
            super(ClassLoader.getSystemClassLoader().getParent());
            this.mainClass = mainClass;
        }

        byte[] play(Input input) throws IOException, InterruptedException {
            Output output = new Output(input.maxOutput);
            System.setIn(new ByteArrayInputStream(input.text));
            System.setOut(new PrintStream(output));
            Thread.setDefaultUncaughtExceptionHandler(this);
            stepsLeft = input.maxSteps;
            hasFailed = false;
            hasExited = false;
            long start = System.nanoTime();
            Thread[] threads = new Thread[Thread.activeCount() + 1];
            new Thread(this, "main").start();
            while (Thread.enumerate(threads) == threads.length) {
                Thread last = threads[threads.length - 1];
                // This is the clock, and a busy machine or a collection must not end a good run.
                last.join(input.milliseconds + 2000);
                if (last.isAlive()) {
                    Runtime.getRuntime().halt(1);
                }
            }
            hasFailed |= output.size() > input.maxOutput;
            long steps = input.maxSteps - Math.max(stepsLeft, 0);
            long milliseconds = (System.nanoTime() - start) / 1_000_000;
            String head = (hasFailed ? "0 " : "1 ") + steps + " " + milliseconds + " " + output.size() + "\n";
            ByteArrayOutputStream result = new ByteArrayOutputStream();
            result.write(head.getBytes(StandardCharsets.US_ASCII));
            output.writeTo(result);
            return result.toByteArray();
        }

        @Override
        public void run() {
            try {
                Method main = loadClass(mainClass).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException thrown) {
                hasFailed |= !hasExited;
            } catch (ReflectiveOperationException missing) {
                hasFailed = true;
            }
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            hasFailed |= !hasExited;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            if (name.equals(BanryeEdits.class.getName())) {
                return BanryeEdits.class;
            }
            // Asking the parent first would cost an exception for each of the program's classes.
            if (CLASS_FILES.containsKey(name) && findLoadedClass(name) == null) {
                return findClass(name);
            }
            return super.loadClass(name, resolves);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!CLASS_FILES.containsKey(name)) {
                CLASS_FILES.put(name, classFile(name));
            }
            byte[] bytes = CLASS_FILES.get(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static byte[] classFile(String name) throws ClassNotFoundException {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[1 << 16];
            for (int length = file.read(buffer); length >= 0; length = file.read(buffer)) {
                bytes.write(buffer, 0, length);
            }
            return bytes.toByteArray();
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }
}
