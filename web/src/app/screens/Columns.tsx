// The controls that correct how a catalogue is read.
import { useRef, useState } from "preact/hooks";
import { Frame, useForm, type Wording } from "../parts/Form";
import { asChoices, Browse, type Choice, Choices, Field, Menu, PathField, useList, useText } from "../parts/fields";
import { More } from "../parts/Screen";
import { lastName } from "../state";
import type { Reading } from "./Preview";

export function Columns({ reading }: { reading?: Reading }) {
  const { options } = useForm();
  const headings = reading?.headings ?? [];
  const choices = headings.map(({ name, example }): Choice => [name, example ? `${name} (${example})` : name]);
  const menu = (role: string, none = "None found") => {
    const found = [reading?.read?.columns[role] ?? []].flat().join(" and ");
    const automatic = options[`${role}_column`] || !reading?.read;
    const blank = automatic ? "Let avantgarde choose" : found ? `${found}, as found` : none;
    return { name: `${role}_column`, hint: "", blank, choices };
  };
  // The menu stays once she has chosen, so that she can try another.
  const offered = useRef<string[]>(undefined);
  offered.current = reading?.sheets ?? offered.current;
  const sheets = offered.current;
  return (
    <>
      <div class="fields single">
        {sheets && <Menu name="sheet" blank="Choose one" choices={asChoices(sheets)} />}
        <TwoColumns {...menu("date")} second="Last year, if it has a column of its own" />
        <Menu {...menu("image")} />
        <Menu {...menu("artist")} />
        <Menu {...menu("title")} />
        <Menu {...menu("id")} />
        <PathField
          name="images"
          hint="Only if the pictures are not found. They are matched by file name, or by identifier."
          wanted={{ title: "Choose the folder of pictures", kind: "folder" }}
        />
        <TwoColumns
          {...menu("text")}
          blank={
            options.text_column || reading?.read?.kind !== "text" ? "None: compare the pictures" : menu("text").blank
          }
          hint="To compare texts, such as abstracts, in place of pictures."
          second="More text, from another column"
        />
        <Filters headings={headings.map(({ name }) => name)} />
      </div>
      <More label="More ways to read it">
        <Sources />
        {!sheets && <Field name="sheet" />}
        <Field name="encoding" />
        <Field name="contact" />
        <Field name="each_canvas" />
      </More>
    </>
  );
}

interface TwoColumnsProps extends Wording {
  blank: string;
  choices: Choice[];
  second: string;
}

/** The library takes two columns as "A,B". */
function TwoColumns({ blank, choices, second, ...wording }: TwoColumnsProps) {
  const [both, setBoth] = useText(wording.name);
  const names = choices.map(([name]) => name);
  const first = names.includes(both) ? both : (names.findLast((name) => both.startsWith(`${name},`)) ?? both);
  const other = both.slice(first.length + 1);
  const set = (...parts: string[]) => setBoth(parts[0] && parts.filter(Boolean).join(","));
  return (
    <Frame {...wording}>
      {(tie) => (
        <>
          <select {...tie} onChange={(event) => set(event.currentTarget.value, other)}>
            <Choices blank={blank} choices={choices} value={first} />
          </select>
          {first && (
            <label class="second">
              {second}
              <select disabled={tie.disabled} onChange={(event) => set(first, event.currentTarget.value)}>
                <Choices blank="None" choices={choices} value={other} />
              </select>
            </label>
          )}
        </>
      )}
    </Frame>
  );
}

interface ChipsProps {
  values: string[];
  label?: (value: string) => string;
  onRemove: (value: string) => void;
}

function Chips({ values, label = (value) => value, onRemove }: ChipsProps) {
  const remove = (event: Event, value: string) => {
    (event.target as Element).closest("fieldset")?.querySelector<HTMLElement>(".row > *")?.focus();
    onRemove(value);
  };
  return (
    <>
      {values.map((value) => (
        <button
          key={value}
          class="chip"
          type="button"
          aria-label={`Remove ${label(value)}`}
          onClick={(event) => remove(event, value)}
        >
          {label(value)} ×
        </button>
      ))}
    </>
  );
}

function Filters({ headings }: { headings: string[] }) {
  const [filters, setFilters] = useList("where");
  const [[column, setColumn], [relation, setRelation], [value, setValue]] = [useState(""), useState("="), useState("")];
  const add = () => {
    if (!column || !value.trim()) return;
    setFilters([...new Set([...filters, `${column}${relation}${value.trim()}`])]);
    setColumn("");
    setValue("");
  };
  return (
    <Frame
      name="where"
      shape="group"
      hint="A value such as Baroque, several as Baroque|Rococo, or a range as 1850..1900."
    >
      {() => (
        <>
          <Chips values={filters} onRemove={(gone) => setFilters(filters.filter((each) => each !== gone))} />
          <div class="row">
            <select aria-label="Column" onChange={(event) => setColumn(event.currentTarget.value)}>
              <Choices blank="Column…" choices={asChoices([...new Set(["year", ...headings])])} value={column} />
            </select>
            <select class="short" aria-label="Relation" onChange={(event) => setRelation(event.currentTarget.value)}>
              <option value="=">is</option>
              <option value="!=">is not</option>
            </select>
          </div>
          {/* It is added on leaving the field too: a filter that was typed must not be lost for want of a click. */}
          <div class="row">
            <input
              type="text"
              aria-label="Value"
              disabled={!column}
              value={value}
              onInput={(event) => setValue(event.currentTarget.value)}
              onKeyDown={(event) => event.key === "Enter" && add()}
              onBlur={(event) =>
                event.currentTarget.closest("fieldset")?.contains(event.relatedTarget as Node) || add()
              }
            />
            <button type="button" onClick={add} onBlur={add}>
              Add
            </button>
          </div>
        </>
      )}
    </Frame>
  );
}

function Sources() {
  const [sources, setSources] = useList("sources");
  return (
    <Frame
      name="sources"
      label="Further catalogues"
      shape="group"
      hint="To pool with this one, or a table of images that belongs to it."
    >
      {() => (
        <>
          <Chips
            values={sources.slice(1)}
            label={lastName}
            onRemove={(gone) => setSources(sources.filter((each) => each !== gone))}
          />
          <div class="row">
            <Browse
              wanted={{ title: "Add a catalogue", kind: "file" }}
              onChosen={(path) => setSources([...new Set([...sources, path])])}
            />
          </div>
        </>
      )}
    </Frame>
  );
}
