import { useController } from "../game/context";
import { changeSettings, reducedMotion, type Settings, settings } from "../settings";
import { Dialog, Fold } from "./Dialog";

export function SettingsDialog() {
  const { textSize, speed } = settings.value;
  const controller = useController();
  return (
    <Dialog title="Settings">
      <Choice
        name="scheme"
        label="Colours"
        options={[
          ["system", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
      />
      <label class="setting">
        <span>Text size</span>
        <input
          type="range"
          min={80}
          max={200}
          step={10}
          value={textSize}
          aria-valuetext={`${textSize}%`}
          onInput={(event) => changeSettings({ textSize: event.currentTarget.valueAsNumber })}
        />
      </label>
      <Switch
        name="mixedCase"
        label="Mixed case"
        detail="Prints a game’s capitals as ordinary sentences"
      />
      <Switch
        name="english"
        label="Plain English"
        detail="Sentences, UNDO, HINT, TAKE ALL and more"
        unset={controller.usesEnglish()}
      />
      <Switch name="compass" label="Pad" detail="Buttons and menus, to play without typing" />
      <Switch
        name="warnWhenLost"
        label="Warn me"
        detail="As soon as a move puts full marks out of reach"
      />
      <Fold label="More settings">
        <Choice
          name="look"
          label="Look"
          options={[
            ["paper", "Model 33 paper"],
            ["glass", "Glass terminal"],
          ]}
        />
        <Choice
          name="speed"
          label="Printing"
          options={[
            [0, "At once"],
            [30, "300 baud"],
            [10, "110 baud"],
          ]}
        />
        {speed > 0 && (
          <>
            <p class="muted">
              {reducedMotion.matches
                ? "Your device asks for reduced motion, so replies still print at once."
                : `${speed} characters a second. Any key, or a tap on the paper, prints the rest.`}
            </p>
            <Switch name="sound" label="Sound" detail="The clatter of slow printing" />
          </>
        )}
        <Switch name="statusLine" label="Status line" detail="Room, score, turn, things carried" />
        <Switch name="completion" label="Completion" detail="Finishes words that you have met" />
      </Fold>
    </Dialog>
  );
}

function Choice<Name extends keyof Settings>(props: {
  name: Name;
  label: string;
  options: [Settings[Name], string][];
}) {
  return (
    <div class="setting" role="radiogroup" aria-label={props.label}>
      <span>{props.label}</span>
      <div class="segments">
        {props.options.map(([value, label]) => (
          <label key={label}>
            <input
              type="radio"
              name={props.name}
              checked={settings.value[props.name] === value}
              onChange={() => changeSettings({ [props.name]: value })}
            />
            {label}
          </label>
        ))}
      </div>
    </div>
  );
}

/** `unset` is how it stands until the player has chosen. */
function Switch(props: { name: keyof Settings; label: string; detail: string; unset?: boolean }) {
  return (
    <label class="setting switch">
      <span>
        {props.label} <small class="muted">{props.detail}</small>
      </span>
      <input
        type="checkbox"
        checked={(settings.value[props.name] ?? props.unset) === true}
        onChange={(event) => changeSettings({ [props.name]: event.currentTarget.checked })}
      />
    </label>
  );
}
