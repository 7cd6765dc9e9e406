// What the server sends. The page's JSDoc comments use these names.

type Severity = 'note' | 'warning' | 'error';

interface Finding {
  code: string;
  severity: Severity;
  message: string;
  offset?: number;
  remedy?: string;
  fixable?: boolean;
}

interface PathFindings {
  path: string;
  findings: Finding[];
  /** In a check, where the file is a texture of the listing. The page adds its key. */
  id?: number;
  key?: string;
}

interface Findings {
  records: PathFindings[];
  /** What each code means. */
  meanings: Record<string, string>;
}

interface FileReport extends Findings {
  counts: Record<string, number>;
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
  /** What the command line named. */
  start: { open: string[]; game: string };
  documents: string;
  settings: Record<string, unknown>;
  /** Whether a job is writing files, or has a report that nobody has closed. */
  has_report: boolean;
}

interface JobState {
  title: string;
  done: number;
  total: number;
  finished: boolean;
  error?: string;
  result?: any;
  /** How many results there have been. Watching gives one for each pass. */
  results: number;
}

interface Listing {
  serial: number;
  roots: string[];
  /** The absolute paths of the roots that exist. Dropped files have none. */
  places: string[];
  /** A texture's id is its place in this list. */
  textures: string[];
  problems: FileReport;
  /** Of the install that holds the first root, if any. */
  override_folder: string;
  /** Whether the one root is a folder, and no install. */
  is_plain_folder: boolean;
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
  memory_bytes: number;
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
  alpha_mean?: number;
  fps?: number;
  /** What the TXI cuts a plain picture into. */
  sheet?: Pick<Shape, 'layout' | 'layers'>;
  header?: Record<string, string>;
  colour_table?: string[];
  /** Those that a PLT uses. Its surface then has the shade as red, and the layer as green. */
  plt_layers?: PltLayer[];
}

interface PltLayer {
  number: number;
  name: string;
  palette: string;
  has_hole: boolean;
  colour: string;
}

interface Purpose {
  role: string;
  /** How many files name the texture. */
  users: number;
  is_hidden: boolean;
}

/** One texture among all the others. */
interface Standing {
  findings: Finding[];
  purpose: { role: string; reason: string; used_by: string[] } | null;
  hidden_by: string[];
  hides: string[];
}

interface Health extends FileReport {
  memory_bytes: number;
  /** What Fix would do: a path, and the change in words. */
  changes: [string, string][];
  command: string[];
}

/** txi_site.hpp describes the fields. */
interface TxiSite {
  text: string;
  path: string;
  archive: string;
  hidden: string[];
  override_txi: string;
  obstacle: string;
  is_utf16: boolean;
}

interface TxiTrial {
  findings: Finding[];
  /** Absent where no command does the same. */
  command?: string[];
  /** The command reads the text from a file, because --set and --unset cannot express the edit. */
  needs_file?: boolean;
}

interface Plan {
  command: string[];
  /** How many of the textures lie in the destination. */
  left_out: number;
}

interface Preview {
  /** Names the two pictures in a request for their texels. */
  pictures: number;
  before: Summary;
  after: Summary;
  method?: string;
  /** Null where the channels are equal. */
  psnr?: { rgb: number | null; alpha: number | null; scaled_back: boolean };
}

/** The picture that portraits are cut from. Its texels may have been scaled down. */
interface PortraitPicture {
  pictures: number;
  width: number;
  height: number;
  /** The usual X, Y, width and height. */
  crop: number[];
  name: string;
}

/** The result of a job that writes files. */
interface Outcome extends FileReport {
  cancelled: boolean;
  output?: string;
  output_bytes?: number;
  left_out?: string[];
  /** While watching, the name of the last file that was written. */
  latest?: string;
  /** Where Fix has put the originals. */
  backup?: string;
  download?: { serial: number; name: string };
}

/** What typed text stands for. */
interface Path {
  path: string;
  exists: boolean;
  is_folder: boolean;
  /** Of the install that holds it, if any. */
  game: string;
}

interface Folder {
  path: string;
  parent: string;
  folders: string[];
  files: string[];
  shortcuts: [string, string][];
}

interface Install {
  path: string;
  game: string;
  is_user_folder: boolean;
}
