import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Runs a main class once for each job, each time under a new class loader. mod.rs has the protocol. */
public final class WarmRunner {
    /** What a JVM needs beyond its heap. */
    private static final long OVERHEAD_KB = 40 << 10;

    private static final boolean HAS_INSTANCE_MAIN =
            Double.parseDouble(System.getProperty("java.specification.version")) >= 25;

    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static final InputStream REAL_INPUT = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream REAL_OUTPUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream REAL_ERRORS = new FileOutputStream(FileDescriptor.err);
    private static final FileChannel INPUT = new FileOutputStream(FileDescriptor.in).getChannel();
    private static final FileChannel OUTPUT = REAL_OUTPUT.getChannel();
    private static final FileChannel ERRORS = REAL_ERRORS.getChannel();
    private static volatile Run current;

    private WarmRunner() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (InputStream starts = new FileInputStream("/dev/fd/3");
                OutputStream done = new FileOutputStream("/dev/fd/4");
                OutputStream reports = new FileOutputStream("/dev/fd/6", true)) {
            while (starts.read() >= 0) {
                ByteBuffer jobs = ByteBuffer.wrap(Files.readAllBytes(Paths.get("/dev/fd/5")));
                while (jobs.hasRemaining()) {
                    int threads = Thread.activeCount();
                    long start = System.nanoTime();
                    current = new Run(arguments[0], arguments[1], loadJob(jobs));
                    int code = current.play(threads);
                    long peak = (Runtime.getRuntime().totalMemory() >> 10) + OVERHEAD_KB;
                    long time = (System.nanoTime() - start) / 1000;
                    String report = code + " " + peak + " " + time + " " + OUTPUT.size() + " " + ERRORS.size() + "\n";
                    reports.write(report.getBytes(StandardCharsets.US_ASCII));
                }
                done.write('\n');
            }
        }
    }

    /** Puts the next job's input in place, and gives its arguments. */
    private static String[] loadJob(ByteBuffer jobs) throws IOException {
        byte[] arguments = new byte[readNumber(jobs)];
        byte[] input = new byte[readNumber(jobs)];
        jobs.get(arguments).get(input);
        INPUT.truncate(0).position(0);
        for (ByteBuffer rest = ByteBuffer.wrap(input); rest.hasRemaining(); ) {
            INPUT.write(rest);
        }
        INPUT.position(0);
        String[] pieces = new String(arguments, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOf(pieces, pieces.length - 1);
    }

    private static int readNumber(ByteBuffer text) {
        int number = 0;
        for (int digit = text.get(); digit >= '0'; digit = text.get()) {
            number = number * 10 + digit - '0';
        }
        return number;
    }

    /** Stands in for System.exit in the program's classes. */
    public static void exit(int code) {
        current.end(code);
        throw new Exited();
    }

    private static final class Exited extends Error {
        private static final long serialVersionUID = 1;
    }

    private static final class Run extends ClassLoader implements Runnable {
        private final String folder;
        private final String mainClass;
        private final String[] arguments;
        /** Once it is set, nothing more that the program prints gets out. */
        private volatile Integer exitCode;
        private volatile boolean hasThrown;

        Run(String folder, String mainClass, String[] arguments) {
            super(ClassLoader.getSystemClassLoader().getParent());
            this.folder = folder;
            this.mainClass = mainClass;
            this.arguments = arguments;
        }

        int play(int threadsBefore) throws InterruptedException {
            System.setIn(new BufferedInputStream(new Input()));
            System.setOut(new PrintStream(new BufferedOutputStream(new Output(REAL_OUTPUT), 128), true));
            System.setErr(new PrintStream(new BufferedOutputStream(new Output(REAL_ERRORS), 128), true));
            Thread main = new Thread(this, "main");
            main.start();
            main.join();
            Thread[] threads = new Thread[threadsBefore + 1];
            while (Thread.enumerate(threads) > threadsBefore) {
                Thread leftover = threads[threadsBefore];
                // A JVM of its own would stop this thread, and only a restart can do that here.
                if (leftover.isDaemon() || exitCode != null) {
                    Runtime.getRuntime().halt(1);
                }
                leftover.join();
            }
            end(hasThrown ? 1 : 0);
            return exitCode;
        }

        synchronized void end(int code) {
            if (exitCode == null) {
                exitCode = code & 0xff;
            }
        }

        @Override
        public void run() {
            try {
                callMain(loadClass(mainClass), arguments);
            } catch (InvocationTargetException thrown) {
                hasThrown = true;
                // Either may have struck while a class of the JDK was half set up.
                if (thrown.getCause() instanceof VirtualMachineError) {
                    Runtime.getRuntime().halt(1);
                }
            } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
                hasThrown = true;
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(WarmRunner.class.getName())) {
                return WarmRunner.class;
            }
            try {
                byte[] bytes = classFile(folder, name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }

        /** Closing it leaves the descriptor open for the next run. */
        private final class Input extends InputStream {
            @Override
            public int read() throws IOException {
                return REAL_INPUT.read();
            }

            @Override
            public int read(byte[] bytes, int start, int length) throws IOException {
                return REAL_INPUT.read(bytes, start, length);
            }

            @Override
            public int available() throws IOException {
                return REAL_INPUT.available();
            }
        }

        private final class Output extends OutputStream {
            private final OutputStream real;

            Output(OutputStream real) {
                this.real = real;
            }

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                if (exitCode == null) {
                    real.write(bytes, start, length);
                }
            }
        }
    }

    /** Does what the launcher does. Since Java 25, main may be neither public nor static and may take nothing. */
    private static void callMain(Class<?> type, String[] arguments) throws ReflectiveOperationException {
        Method main = HAS_INSTANCE_MAIN ? declaredMain(type) : type.getMethod("main", String[].class);
        Object instance = null;
        if (HAS_INSTANCE_MAIN && !Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            if (Modifier.isPrivate(constructor.getModifiers())) {
                throw new IllegalAccessException("the constructor is private");
            }
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    }

    private static Method declaredMain(Class<?> type) throws NoSuchMethodException {
        Method main;
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = type.getDeclaredMethod("main");
        }
        if (Modifier.isPrivate(main.getModifiers())) {
            throw new NoSuchMethodException("main is private");
        }
        return main;
    }

    private static synchronized byte[] classFile(String folder, String name) throws IOException {
        if (!CLASS_FILES.containsKey(name)) {
            CLASS_FILES.put(name, redirectExit(Files.readAllBytes(Paths.get(folder, name.replace('.', '/') + ".class"))));
        }
        return CLASS_FILES.get(name);
    }

    /** Points each reference to System.exit in the constant pool (JVMS 4.4) at this class instead. */
    private static byte[] redirectExit(byte[] original) throws IOException {
        final int utf8 = 1, longValue = 5, doubleValue = 6, classInfo = 7, methodRef = 10, poolStart = 10;
        // The bytes after each tag, for the tags whose length is fixed.
        final int[] lengths = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        byte[] bytes = original.clone();
        int count = number(bytes, poolStart - 2);
        int[] starts = new int[count];
        int end = poolStart;
        for (int index = 1; index < count; index++) {
            int tag = bytes[end];
            starts[index] = end;
            end += 1 + (tag == utf8 ? 2 + number(bytes, end + 1) : lengths[tag]);
            index += tag == longValue || tag == doubleValue ? 1 : 0;
        }
        for (int start : starts) {
            if (start > 0
                    && bytes[start] == methodRef
                    && nameAt(bytes, starts, start + 1).equals("java/lang/System")
                    && nameAt(bytes, starts, start + 3).equals("exit")) {
                bytes[start + 1] = (byte) ((count + 1) >> 8);
                bytes[start + 2] = (byte) (count + 1);
            }
        }
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, poolStart - 2);
        out.writeShort(count + 2);
        out.write(bytes, poolStart, end - poolStart);
        out.write(utf8);
        out.writeUTF(WarmRunner.class.getName());
        out.write(classInfo);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }

    /** The name in the class or name-and-type entry whose index stands at the given place. */
    private static String nameAt(byte[] bytes, int[] starts, int place) throws IOException {
        int text = starts[number(bytes, starts[number(bytes, place)] + 1)] + 1;
        return new DataInputStream(new ByteArrayInputStream(bytes, text, bytes.length - text)).readUTF();
    }

    private static int number(byte[] bytes, int place) {
        return (bytes[place] & 0xff) << 8 | bytes[place + 1] & 0xff;
    }
}
