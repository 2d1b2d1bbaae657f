// The fields of the settings.
import { byId, element } from './dom.js';
import { SETTINGS, type Setting, type SettingName, type Settings } from './settings.js';

const control = (name: SettingName) => byId<HTMLInputElement | HTMLSelectElement>(`setting-${name}`);

const choicesOf = (choices: Setting['choices'] = {}) =>
  Object.entries(choices).map(([value, label]) => new Option(label, value));

function fieldOf(name: SettingName, { label, placeholder = '', suggestions = [], choices }: Setting): HTMLElement {
  const id = `setting-${name}`;
  const field = choices ? element('select', { id, name }) : element('input', { id, name, placeholder });
  const list = element('datalist', { id: `${id}-list` }, ...suggestions.map((text) => new Option(text)));
  if (suggestions.length > 0) field.setAttribute('list', list.id);
  field.setAttribute('aria-describedby', `${id}-fault`);
  const fault = element('p', { id: `${id}-fault`, className: 'fault', ariaLive: 'polite' });
  return element('div', {}, element('label', { htmlFor: id }, label), field, list, fault);
}

export function drawForm(): void {
  for (const [name, setting] of SETTINGS) byId(setting.isFolded ? 'window' : 'usual').append(fieldOf(name, setting));
}

export const readForm = (): Settings => Object.fromEntries(SETTINGS.map(([name]) => [name, control(name).value]));

/** A link may name a choice that a menu lacks. It is shown as it is, for the library to take or refuse. */
export function fillForm(settings: Settings): void {
  for (const [name, { choices }] of SETTINGS) {
    const value = settings[name] ?? '';
    if (choices)
      control(name).replaceChildren(
        ...choicesOf(Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value }),
      );
    control(name).value = value;
  }
  const fold = byId('window').parentElement as HTMLDetailsElement;
  fold.open = SETTINGS.some(([name, { isFolded }]) => isFolded && settings[name]);
}

export function setField(name: SettingName, value: string): void {
  control(name).value = value;
}

export function showFieldFaults(faults: ReadonlyMap<SettingName, string>): void {
  for (const [name] of SETTINGS) {
    const [message, line] = [faults.get(name) ?? '', byId(`setting-${name}-fault`)];
    control(name).ariaInvalid = message ? 'true' : null;
    if (line.textContent !== message) line.textContent = message;
  }
}
