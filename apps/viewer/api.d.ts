// What the server sends. The page's JSDoc comments use these names.

type Severity = 'note' | 'warning' | 'error';

interface Finding {
  code: string;
  severity: Severity;
  message: string;
  offset?: number;
  remedy?: string;
}

interface PathFindings {
  path: string;
  findings: Finding[];
}

interface OptionSpec {
  name: string;
  /** Empty for a switch. */
  value_name: string;
  help: string;
  choices: string[];
}

interface Session {
  windows: boolean;
  options: OptionSpec[];
  drop: { piece_bytes: number; total_bytes: number; files: number };
}

interface Listing {
  serial: number;
  roots: string[];
  dropped: boolean;
  game: string;
  /** A texture's id is its place in this list. */
  textures: string[];
  problems: PathFindings[];
}

interface Shape {
  kind: string;
  format: string;
  width: number;
  height: number;
  levels: number;
  layers: number;
  layout: 'plain' | 'cube' | 'flipbook';
  file_bytes: number;
}

interface Summary {
  /** Absent where the file cannot be read. */
  shape?: Shape;
  findings: Finding[];
}

interface Details extends Summary {
  path: string;
  command: string[];
  row_order?: string;
  memory_bytes?: number;
  alpha_mean?: number;
  fps?: number;
  /** How many frames the TXI cuts a plain sheet into. */
  sheet_frames?: number;
  header?: Record<string, string>;
  colour_table?: string[];
  txi?: { text: string; path: string; hidden: string[] };
}

interface TxiReply {
  command: string[];
  /** The command reads the text from a file, because --set and --unset cannot express the edit. */
  needs_file: boolean;
  findings: Finding[];
}

interface Preview {
  /** Names the two pictures in a request for their texels. */
  serial: number;
  before: Summary;
  after: Summary;
  method?: string;
  /** Absent where the sizes differ, and null where the channels are equal. */
  psnr?: { rgb: number | null; alpha: number | null };
}

interface ExportResult {
  summary: Record<'converted' | 'copied' | 'up_to_date' | 'passed_over' | 'failed' | 'output_bytes', number> & {
    cancelled: boolean;
  };
  records: PathFindings[];
  records_left_out: number;
  /** The name of the file that is ready to download, if any. */
  download: string;
}

interface Progress {
  done: number;
  total: number;
  result?: ExportResult;
}

interface Folder {
  path: string;
  /** False where this is only the nearest folder above the path that was asked for. */
  is_exact: boolean;
  parent: string;
  folders: string[];
  files: string[];
  left_out: number;
  shortcuts: [string, string][];
}
