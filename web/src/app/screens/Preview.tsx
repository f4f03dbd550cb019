// What the reading of a catalogue gives: some of its works, its periods, and the rows that would be lost.
import type { ComponentChildren } from "preact";
import { counted, joined, plural } from "../../words";
import { Listing } from "../parts/Result";
import { Notes } from "../parts/Work";
import type { Message } from "../server";

export interface Face {
  picture?: string;
  /** Why it has none. */
  lacks?: string;
  /** Its picture is on the web, and has not been fetched. */
  linked?: boolean;
}

export interface Read {
  kind: string;
  properties: string[];
  systems: string[];
  columns: Record<string, string | string[] | null>;
  rows: number;
  ready: number;
  span: string;
  works: (Face & Record<"id" | "title" | "artist" | "date" | "readAs" | "text", string>)[];
  periods: [label: string, works: number][];
  skipped: { cause: string; count: number; example: string }[];
  flags: [flag: string, works: number][];
  pileUps: [year: string, works: number][];
}

export interface Reading {
  headings: { name: string; example: string }[];
  trouble: Message | null;
  /** A workbook's sheets, or a document's lists, if the trouble is that one must be chosen. */
  sheets?: string[];
  /** The source, if it is a folder that needs a catalogue. */
  undatedFolder?: string;
  read?: Read;
}

export function Preview({ read, fetching }: { read: Read; fetching: ComponentChildren }) {
  const cautions = [
    ...read.pileUps.map(
      ([year, works]) => `${plural(works)} fall on ${year}. That may be a default, or a century given as one year.`,
    ),
    ...read.flags.map(([flag, works]) => `${plural(works)} will be scored with the flag “${flag}”.`),
  ];
  return (
    <>
      <p class="verdict-line" role="status">
        <strong>
          {counted(read.ready)} of {plural(read.rows, "row")} can be scored
        </strong>
        {read.span && `, dated ${read.span}`}.{read.systems.length > 0 && ` Recognised as ${read.systems.join(", ")}.`}
      </p>
      <Works works={read.works} />
      {read.works.some((work) => work.linked) && fetching}
      <Periods periods={read.periods} />
      <Notes notes={cautions} />
      {read.skipped.length > 0 && (
        <Listing
          title="Rows that would be skipped"
          headings={[">rows", "reason", "for example"]}
          rows={read.skipped.map(({ count, cause, example }) => [counted(count), cause, example])}
        />
      )}
    </>
  );
}

function Works({ works }: Pick<Read, "works">) {
  return (
    <ul class="samples" aria-label="Some works, from the earliest to the latest">
      {works.map(({ id, title, artist, date, readAs, text, picture, lacks, linked }) => (
        <li key={id}>
          <div class="sample-face">
            {picture ? <img src={picture} alt="" /> : <p>{linked ? "On the web" : (lacks ?? text)}</p>}
          </div>
          <strong>{title || id}</strong>
          <span class="small">{artist}</span>
          <span class="small">{joined(date, date !== readAs && `read as ${readAs}`)}</span>
        </li>
      ))}
    </ul>
  );
}

function Periods({ periods }: Pick<Read, "periods">) {
  const most = Math.max(...periods.map(([, works]) => works));
  if (!periods.length) return null;
  return (
    <table class="spread">
      <caption>Works in each period</caption>
      <tbody>
        {periods.map(([label, works]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>
              <span style={{ width: `${(85 * works) / most}%` }} /> {counted(works)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
