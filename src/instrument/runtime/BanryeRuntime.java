/**
 * The runtime of an instrumented Java program. docs/internals/instrumentation.md gives the protocol.
 * It is in the program's package, whose classes may have any name, so the library's are written in full.
 */
final class BanryeRuntime {
    private static final int MAX_SITES = 4096;
    private static final int DEPTHS = 32;
    private static final int MAX_LEVELS = 4;
    private static final int LONG_ROW = 400;
    private static final int TICK_MILLISECONDS = 5;
    private static final java.nio.charset.Charset UTF_8 = java.nio.charset.StandardCharsets.UTF_8;

    private static final java.util.Properties REQUEST = new java.util.Properties();
    private static final java.io.PrintStream RECORD = open();

    static final long[] COUNTERS = new long[setting("counters")];
    static final boolean[] ON = new boolean[MAX_SITES];
    static int depth;

    private static final int ITEMS = setting("items"), ROWS = setting("rows"), COLUMNS = setting("columns");
    private static final int SET_MEMBERS = setting("set_members"), SCALARS = setting("scalars");
    private static final int PER_SITE = setting("per_site"), FIRST_HIT = setting("first_hit");
    private static final int LAST_HIT = setting("last_hit"), WHOLE_UNTIL = setting("whole_until");
    private static final boolean CHANGES_ONLY = setting("changes_only") == 1;
    private static final boolean WITH_STREAMS = setting("with_streams") == 1;
    private static final String MODES = REQUEST.getProperty("sites", "");
    private static final String WATCHED = REQUEST.getProperty("variables", "");
    private static final int[] HITS = new int[MODES.length() * DEPTHS];
    private static final String[] LAST_TEXTS = new String[WATCHED.length()];
    private static final java.util.Map<Class<?>, java.lang.reflect.Field[]> FIELDS = new java.util.HashMap<>();
    private static long bytesLeft = setting("bytes"), countedHits, inputRead, outputWritten;
    private static boolean isRecording;

    static {
        if (WITH_STREAMS) System.setIn(new LineAtATime());
        if (WITH_STREAMS || setting("discards_output") == 1) System.setOut(new java.io.PrintStream(new CountedOutput()));
        if (setting("samples") == 1) new Sampler().start();
        if (setting("traces") == 1) {
            Runtime.getRuntime().addShutdownHook(new Finisher());
            java.lang.Thread.setDefaultUncaughtExceptionHandler(new Finisher());
            switchOn();
        }
    }

    private BanryeRuntime() {}

    /** Calling anything initialises the class, which must happen before the program takes its streams. */
    static void start() {}

    private static java.io.PrintStream open() {
        try (java.io.InputStream request = new java.io.FileInputStream("banrye-request")) {
            REQUEST.load(request);
            return new java.io.PrintStream(new java.io.BufferedOutputStream(new java.io.FileOutputStream("banrye-record")));
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }

    private static int setting(String name) {
        return Integer.parseInt(REQUEST.getProperty(name, "0"));
    }

    // Values.

    private static void describe(Object value, int level, int room, boolean inList, StringBuilder text) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte
                || value instanceof java.math.BigInteger) {
            text.append(value).append(',');
        } else if (value instanceof Character) {
            text.append('\'').append((int) (Character) value).append(',');
        } else if (value == null || value instanceof Boolean || value instanceof java.lang.Number) {
            text.append('=').append(value).append(',');
        } else if (value instanceof Enum) {
            text.append('=').append(((Enum<?>) value).name()).append(',');
        } else if (value instanceof CharSequence) {
            describeText((CharSequence) value, text);
        } else if (level >= MAX_LEVELS) {
            text.append("?,");
        } else if (value.getClass().isArray()) {
            describeArray(value, level, room, inList, text);
        } else if (value.getClass().getClassLoader() == BanryeRuntime.class.getClassLoader()) {
            describeObject(value, level, room, text);
        } else if (value instanceof java.util.Map) {
            describeMembers('<', ((java.util.Map<?, ?>) value).entrySet(), level, room, inList, text);
        } else if (value instanceof java.util.Collection) {
            describeMembers(value instanceof java.util.Set ? '{' : '[', (java.util.Collection<?>) value, level, room, inList, text);
        } else {
            text.append("?,");
        }
    }

    private static void describeText(CharSequence value, StringBuilder text) {
        text.append('"');
        for (byte part : value.subSequence(0, Math.min(value.length(), 8 * ITEMS)).toString().getBytes(UTF_8)) {
            text.append(Character.forDigit(part >> 4 & 15, 16)).append(Character.forDigit(part & 15, 16));
        }
        text.append(value.length() > 8 * ITEMS ? "~," : ",");
    }

    private static int count(int size, boolean holdsScalars, int room, boolean inList) {
        int limit = !holdsScalars || size <= ROWS ? ROWS : inList && size < LONG_ROW ? COLUMNS : ITEMS;
        return Math.min(Math.min(size, limit), room);
    }

    private static void describeArray(Object array, int level, int room, boolean inList, StringBuilder text) {
        int size = java.lang.reflect.Array.getLength(array);
        int count = count(size, !(array instanceof Object[]) || array instanceof String[], room, inList);
        text.append('[');
        for (int at = 0; at < count; at++) {
            if (array instanceof int[]) text.append(((int[]) array)[at]).append(',');
            else describe(java.lang.reflect.Array.get(array, at), level + 1, room / count, true, text);
        }
        text.append(count < size ? "~]" : "]");
    }

    private static void describeMembers(
            char kind, java.util.Collection<?> members, int level, int room, boolean inList, StringBuilder text) {
        boolean holdsScalars = !members.isEmpty() && members.iterator().next() instanceof java.lang.Number;
        int count = kind == '{'
                ? Math.min(Math.min(members.size(), SET_MEMBERS), room)
                : count(members.size(), holdsScalars, room, inList);
        java.util.Iterator<?> rest = members.iterator();
        text.append(kind);
        for (int done = 0; done < count; done++) {
            Object member = rest.next();
            if (kind == '<') {
                describe(((java.util.Map.Entry<?, ?>) member).getKey(), level + 1, room / count, false, text);
                member = ((java.util.Map.Entry<?, ?>) member).getValue();
            }
            describe(member, level + 1, room / count, kind == '[', text);
        }
        text.append(count < members.size() ? "~]" : "]");
    }

    private static void describeObject(Object value, int level, int room, StringBuilder text) {
        text.append('@');
        for (java.lang.reflect.Field field : fields(value.getClass())) {
            text.append('=').append(field.getName()).append(',');
            try {
                describe(field.get(value), level + 1, room, false, text);
            } catch (IllegalAccessException error) {
                text.append("?,");
            }
        }
        text.append(']');
    }

    private static java.lang.reflect.Field[] fields(Class<?> type) {
        if (!FIELDS.containsKey(type)) {
            java.util.List<java.lang.reflect.Field> own = new java.util.ArrayList<>();
            for (java.lang.reflect.Field field : type.getDeclaredFields()) {
                if (java.lang.reflect.Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                own.add(field);
            }
            FIELDS.put(type, own.toArray(new java.lang.reflect.Field[0]));
        }
        return FIELDS.get(type);
    }

    // Events.

    private static void switchOn() {
        for (int site = 0; site < MODES.length(); site++) {
            ON[site] = MODES.charAt(site) == '1' || (MODES.charAt(site) == '2' && countedHits >= FIRST_HIT);
        }
    }

    /** A closed stream ignores what is written to it. */
    private static void finish(String how) {
        RECORD.print(how);
        RECORD.close();
        java.util.Arrays.fill(ON, false);
    }

    /** The variables come as a number, a value, a number, a value, and so on. */
    static void at(int site, Object... variables) {
        // Describing a sorted collection can call the program's own `compareTo`.
        if (isRecording) return;
        if (MODES.charAt(site) == '1' && ++countedHits == FIRST_HIT) switchOn();
        if (countedHits > LAST_HIT || bytesLeft < 0) {
            finish("Cut\n");
            if (setting("stops_when_cut") == 1) Runtime.getRuntime().halt(0);
            return;
        }
        if (countedHits < FIRST_HIT) return;
        if (countedHits >= WHOLE_UNTIL && ++HITS[site * DEPTHS + depth % DEPTHS] > PER_SITE) return;
        isRecording = true;
        StringBuilder event = new StringBuilder().append(site).append(',').append(depth);
        if (WITH_STREAMS) event.append(',').append(inputRead).append(',').append(outputWritten).append(',').append(countedHits);
        boolean hasChanged = false;
        for (int at = 0; at < variables.length; at += 2) {
            int id = (Integer) variables[at];
            if (WATCHED.charAt(id) != '1') continue;
            String text = textOf(variables[at + 1]);
            event.append(' ').append(id).append(':');
            if (!text.equals(LAST_TEXTS[id])) {
                LAST_TEXTS[id] = text;
                hasChanged = true;
                event.append(text);
            }
        }
        isRecording = false;
        if (CHANGES_ONLY && !hasChanged) return;
        byte[] bytes = event.append('\n').toString().getBytes(UTF_8);
        RECORD.write(bytes, 0, bytes.length);
        bytesLeft -= bytes.length;
    }

    /** A collection cannot be read in the middle of its own change, as from inside a comparator. */
    private static String textOf(Object value) {
        StringBuilder text = new StringBuilder();
        try {
            describe(value, 0, SCALARS, false, text);
        } catch (RuntimeException unreadable) {
            return "?,";
        }
        return text.toString();
    }

    private static final class Finisher extends java.lang.Thread implements java.lang.Thread.UncaughtExceptionHandler {
        @Override
        public void run() {
            finish("End\n");
        }

        @Override
        public void uncaughtException(java.lang.Thread thread, Throwable error) {
            finish("");
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
        }
    }

    /** Standard input that no buffer reads ahead in, so that the count is what the program has read. */
    private static final class LineAtATime extends java.io.InputStream {
        private final java.io.InputStream in = System.in;

        @Override
        public int read() throws java.io.IOException {
            int next = in.read();
            if (next >= 0) inputRead++;
            return next;
        }

        @Override
        public int read(byte[] bytes, int start, int most) throws java.io.IOException {
            int size = 0;
            for (int next = 0; size < most && next != '\n' && (next = read()) >= 0; size++) {
                bytes[start + size] = (byte) next;
            }
            return size == 0 && most > 0 ? -1 : size;
        }
    }

    private static final class CountedOutput extends java.io.OutputStream {
        private final java.io.PrintStream out = System.out;

        @Override
        public void write(int next) {
            write(new byte[] {(byte) next}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int size) {
            outputWritten += size;
            if (!WITH_STREAMS) return;
            out.write(bytes, start, size);
            out.flush();
        }
    }

    // Samples.

    private static final class Sampler extends java.lang.Thread {
        Sampler() {
            setDaemon(true);
        }

        @Override
        public void run() {
            boolean samplesLines = setting("samples_lines") == 1;
            try {
                while (true) {
                    sleep(TICK_MILLISECONDS);
                    StringBuilder text = new StringBuilder("Line ").append(samplesLines ? runningLine() : 0).append("\nLoops");
                    for (long counter : COUNTERS) text.append(' ').append(counter);
                    RECORD.print(text.append('\n'));
                    RECORD.flush();
                }
            } catch (InterruptedException | OutOfMemoryError stopped) {
                return;
            }
        }

        /** The innermost line of the user's file in a thread that is computing, or 0. */
        private int runningLine() {
            java.lang.Thread[] threads = new java.lang.Thread[16];
            int count = enumerate(threads);
            for (int place = 0; place < count; place++) {
                if (threads[place] == this || threads[place].getState() != java.lang.Thread.State.RUNNABLE) continue;
                for (StackTraceElement frame : threads[place].getStackTrace()) {
                    String name = frame.getClassName();
                    boolean isLibrary = name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.");
                    if (!isLibrary && !name.contains("BanryeRuntime") && frame.getLineNumber() > 0) return frame.getLineNumber();
                }
            }
            return 0;
        }
    }
}
